import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, type TestContext, test } from 'vitest';
import { openPage } from '../../../../tooling/kit/browser';
import { cliIn } from '../../../../tooling/kit/cli';
import { hosts } from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';
import manifest from '../../package.json' with { type: 'json' };

const FLAGS = 'route.json in.jsonl --label team=label --provider jev --cache 0';

/** A synthetic row, whose text tells Jev what to answer or which status to fail with. */
const row = (label: string, jevSays: string | number, note: string | number) => ({
  text: `${jevSays}|${note}`,
  label,
});
const times = <Item>(length: number, make: (at: number) => Item) => Array.from({ length }, (_, at) => make(at));

/** OpenAI always gives the first option. */
async function setUp(context: TestContext, rows: object[], options = ['billing', 'tech'], model = 'jev-1.14.0') {
  const page = await openPage(context);
  const shares = (choice: string) =>
    options.map((name) => [name, name === choice ? 0.95 : 0.05 / (options.length - 1)] as const);
  const { jev, openai } = await hosts({
    jev(response, { body }) {
      const [choice] = body.state.split('|');
      if (Number(choice)) return reply('', Number(choice))(response);
      const team = { type: 'choice', choice, confidence: 0.9, probabilities: Object.fromEntries(shares(choice)) };
      reply({ model, answers: { team } })(response);
    },
    openai: reply({
      model: 'gpt-6-luna',
      answers: [
        {
          type: 'choice',
          name: 'team',
          choice: options[0],
          confidence: 0.9,
          probabilities: shares(options[0]).map(([value, probability]) => ({ value, probability })),
        },
      ],
    }),
  });
  const team = {
    type: 'choice',
    instructions: 'Which team?',
    options: Object.fromEntries(options.map((name) => [name, null])),
  };
  const cli = cliIn(
    {
      'route.json': { name: 'route', questions: { team } },
      'in.jsonl': rows.map((each) => JSON.stringify(each)).join('\n'),
    },
    { TYPESAFE_BASE_URL: jev.url, OPENAI_BASE_URL: openai.url, OPENAI_API_KEY: 'key' },
  );
  /** Opens the report, and gives what the terminal showed. */
  const report = async (flags = FLAGS) => {
    const { stdout, stderr } = await cli.run(`eval ${flags} --report report.html`);
    expect(stderr).toContain('Wrote report.html');
    await page.goto(pathToFileURL(join(cli.cwd, 'report.html')).href);
    return stdout;
  };
  const first = page.locator('main > :nth-child(3)');
  const figure = (name: string) => page.locator('.figures > div', { has: page.getByText(name, { exact: true }) });
  return { ...cli, page, report, first, figure, openai };
}

test('the threshold in force has its origin, and a lapse comes first', async (context) => {
  const rows = times(110, (at) => row('tech', 'tech', at));
  const { run, write, cwd, page, report, first, figure } = await setUp(context, rows);
  await run(`calibrate ${FLAGS} --write`);
  await report();
  expect(await figure('Threshold').innerText()).toMatch(/0.90\s+calibrated for an error under 5.0%/);
  expect(await page.locator('.alarm').count()).toBe(0);

  write('route.json', readFileSync(join(cwd, 'route.json'), 'utf8').replace('Which team?', 'What team?'));
  expect(await report()).toContain('CALIBRATION LAPSED');
  expect(await first.innerText()).toMatch(/^The calibration of team has lapsed.*word.*no longer guaranteed/);
});

test('--against leads with the winner, the figures side by side and the changed rows', async (context) => {
  const rows = [...times(7, (at) => row('billing', 'tech', `changed ${at}`)), row('billing', 'billing', 'same')];
  const { page, report, first, openai } = await setUp(context, rows);
  const verdict = 'openai (gpt-6-luna) is better than jev (jev-1.14.0).';
  expect(await report(`${FLAGS} --against openai`)).toContain(verdict);
  expect(await first.innerText()).toContain(verdict);
  const [figures, changes] = await page.locator('table').allInnerTexts();
  expect(figures).toMatch(/jev.*openai.*Accuracy\s+12.5%.*100.0%/s);
  expect(changes.match(/tech\|changed \d\s+billing\s+✗ tech\s+✓ billing/g)).toHaveLength(7);
  expect(changes).not.toContain('same');

  openai.handler = reply('', 401);
  await report(`${FLAGS} --against openai`);
  expect(await first.innerText()).toMatch(/^Nothing was compared.*401/);
});

test('warnings on rows come before the figures, and a changed wording is marked in the verdict', async (context) => {
  const rows = [
    ...times(60, (at) => row('tech', 'tech', at % 3)),
    row('', 'tech', 'unlabelled'),
    { ...row('tech', 'tech', 'rejected'), rejected: true },
  ];
  const { page, report, write } = await setUp(context, rows);
  const options = { tech: '<b>Faults</b>', billing: null };
  const team = { type: 'choice', instructions: 'Which support team?', options };
  write('other.json', JSON.stringify({ name: 'route', questions: { team } }));
  await page.setViewportSize({ width: 390, height: 800 });
  await report(`${FLAGS} --state text --rejected skip --against other.json`);
  const [top] = (await page.locator('main').innerText()).split('On team:');
  for (const warning of [/57 rows repeat/, /Left out 2 rows/, /Left out 1 label /]) expect(top).toMatch(warning);
  const verdict = page.locator('.notice:has(.verdict)');
  expect(await verdict.locator('del').allTextContents()).toEqual(['billing, tech']);
  expect(await verdict.locator('ins').allTextContents()).toEqual(['support ', '<b>Faults</b>', 'tech, billing']);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(390);
});

test('64 long options fit a phone: confusions are ranked, names are whole, and the matrix scrolls', async (context) => {
  const options = times(64, (at) => `a_problem_with_a_card_payment_that_was_made_abroad_${at}`);
  const rows = [
    ...options.map((name) => row(name, name, '')),
    ...[1, 2, 2].map((at, n) => row(options[at], options[0], n)),
  ];
  const { page, report } = await setUp(context, rows, options);
  await page.setViewportSize({ width: 390, height: 800 });
  await report();
  const confusions = page.locator('h3:has-text("Confusions") ~ .long tbody tr');
  expect(await confusions.first().locator('td').allInnerTexts()).toEqual([options[2], options[0], '2', '66, 67']);
  expect(await page.locator('.matrix tbody th').allInnerTexts()).toEqual(options);
  const overflowing = await page
    .locator('html, .scroll, .matrix')
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.ariaLabel));
  expect(overflowing).toEqual(['Confusion matrix']);
  const fontSize = await page.locator('.matrix').evaluate((matrix) => getComputedStyle(matrix).fontSize);
  expect(Number.parseFloat(fontSize)).toBeGreaterThan(12);
});

test('every mistake can be reached whole, as text, with no script and no network', async (context) => {
  const rows = times(66, (at) => row('billing', 'tech', `<img src=x onerror=alert(1)> ${'word '.repeat(100)}${at}`));
  const { page, report } = await setUp(context, rows, ['billing', 'tech']);
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await report();
  await page.getByRole('heading', { name: 'Mistakes: 66' }).waitFor();
  await page.getByRole('link', { name: '66', exact: true }).click();
  expect(await page.locator('.long .state:visible').allInnerTexts()).toEqual(rows.map(({ text }) => text));
  expect([await page.locator('img, script').count(), requests.length]).toEqual([0, 1]);
});

test('failures come before any figure, with their causes and rows', async (context) => {
  const rows = [
    ...times(2, (at) => row('tech', 'tech', at)),
    ...times(18, (at) => row('tech', at < 3 ? 400 : 403, at)),
  ];
  const { page, report, first, figure } = await setUp(context, rows);
  expect(await report()).toMatch(/^18 of 20 calls .* FAILED.*\n +15 × .*403.*\n +3 × .*400.*\(rows 3, 4, 5\)/);
  expect(await first.innerText()).toMatch(/^18 of 20 calls failed.*15 × .*403.*3 × .*400.*\(rows 3, 4, 5\)/s);
  await page.getByText('Show every failed row').click();
  expect(await first.locator('tbody tr:visible').count()).toBe(18);
  expect(await figure('Accuracy').innerText()).toContain('10.0% of all 20 rows');
});

test('the page says what was measured, what each figure means, and that answers were simulated', async (context) => {
  const { run, page, report, first } = await setUp(context, [row('tech', 'tech', '')], undefined, 'jev-simulated');
  await run('push route.json --publish');
  await report(FLAGS.replace('route.json', 'route'));
  expect(await first.innerText()).toMatch(/^Simulated/);
  const text = await page.locator('main').innerText();
  expect(text).toMatch(/from in.jsonl. Run on \d{4}-\d\d-\d\d/);
  for (const fact of ['route@1', 'Which team?', 'jev (jev-simulated)', manifest.version, 'Each dot is'])
    expect(text).toContain(fact);
  const meanings = await page.locator('.figures small').allInnerTexts();
  expect(meanings).toEqual(times(7, () => expect.stringMatching(/\w+ \w+.*\.$/)));
  expect(await page.locator('svg').count()).toBe(2);
});
