import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openPage } from '../../../../tooling/kit/browser';
import { ROOT, runNode, temporaryFolder } from '../../../../tooling/kit/run-node';
import { clientIn, PATIENT, startInbox, textOf } from '../../test/start-inbox';

async function openInbox(context, options) {
  const [page, inbox] = await Promise.all([openPage(context), startInbox(options)]);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.clock.install();
  await page.goto(inbox.url);
  const submit = async (text) => {
    await page.getByLabel('Paste a ticket').fill(text);
    await page.getByRole('button', { name: 'Triage' }).click();
  };
  // Skips the wait between two polls, for as long as it takes.
  const polled = (selector) =>
    expect.poll(async () => {
      await page.clock.runFor(1500);
      return page.locator(selector).first().innerText();
    }, PATIENT);
  const width = () => page.evaluate('document.documentElement.scrollWidth');
  return { ...inbox, page, submit, polled, width, poll: textOf(page) };
}

test("a person's correction is a label, which can be taken back and outlives a restart", async (context) => {
  const { page, poll, stop, cwd } = await openInbox(context);
  const id = await page.locator('#person article', { hasText: 'following up' }).getAttribute('id');
  const press = (name) => page.locator(`#${id}`).getByRole('button', { name, exact: true }).press('Enter');
  await press('no');
  await poll(`#person #${id} [aria-pressed=true]`).toBe('no');
  await press('tech');
  await poll(`#team #${id} h3`).toContain('To tech, as a person chose');
  await press('tech');
  await poll(`#person #${id} h3`).toContain('To a person');
  const others = (await page.locator('#person article').count()) - 1;
  await page.locator(`#${id}-sales`).dblclick({ delay: 50 });
  await poll(`#team #${id} .result`).toBe('Ticket 2 goes to sales, as a person chose. Its labels are in the log.');
  await poll('#person .count').toBe(String(others));
  await stop();

  await page.goto((await startInbox({ cwd })).url);
  await poll(`#team #${id} h3`).toContain('To sales');
  const { rows } = await clientIn(cwd).logs.list();
  expect(rows.filter(({ labels }) => labels)).toMatchObject([{ labels: { refund: false, team: 'sales' } }]);
});

test('on a phone, any card takes a correction and shows its result, and a lost reply makes no second ticket', async (context) => {
  const { page, poll, submit } = await openInbox(context);
  const top = async (selector) => (await page.locator(selector).boundingBox()).y;
  expect(await top('#person')).toBeLessThan(await top('#team'));
  for (const lane of ['#team', '#person']) {
    const id = await page.locator(`${lane} article`).first().getAttribute('id');
    await page.locator(`#${id}-sales`).press('Enter');
    await poll(`#team #${id} h3`).toContain('To sales, as a person chose');
    await poll(`#${id} .result`).toContain('Its labels are in the log.');
    await expect.poll(async () => Math.abs((await top(`#${id} .result`)) - 370), PATIENT).toBeLessThan(370);
  }

  await page.route('**/tickets**', async (route) => {
    if (route.request().method() === 'GET') return route.continue();
    if (!route.request().url().includes('/labels')) await route.fetch();
    await route.abort();
  });
  await page.locator('#ticket-1-tech').click();
  await poll('#ticket-1 .result').toBe('That was not done: The server did not answer.');
  await submit('Refund my invoice');
  await poll('#status').toContain('back in the box');
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Triage' }).click();
  await poll('#status').toContain('It was in the inbox already. Ticket 10 goes');
  await submit('Refund my invoice');
  await poll('#status').toMatch(/^Ticket 11 goes/);
});

test('a ticket sent while another is being asked is kept, and one that was not sent comes back', async (context) => {
  const { page, submit, poll } = await openInbox(context);
  const held = [];
  await page.route('**/tickets?*', (route) =>
    route.request().method() === 'POST' ? held.push(route) : route.continue(),
  );
  for (const text of ['First', 'Second', 'Third']) await submit(text);
  await page.getByRole('button', { name: 'Triage' }).click();
  await page.getByLabel('Paste a ticket').fill('Draft');
  await expect.poll(() => held.length, PATIENT).toBe(3);
  await Promise.all([held[0].continue(), held[1].continue(), held[2].abort()]);
  await poll('.text:text-is("First")').toBe('First');
  await poll('.text:text-is("Second")').toBe('Second');
  await expect.poll(() => page.locator('#text').inputValue(), PATIENT).toBe('Third\n\nDraft');
});

test('when the credits run out, one notice names a command that works, and offers a retry', async (context) => {
  const cwd = temporaryFolder();
  await clientIn(cwd).credits.add(0.02);
  const { page, poll, polled, width, stop } = await openInbox(context, { cwd, samples: false });
  await page.getByRole('button', { name: 'Ask the samples' }).click();
  await polled('#notice').toMatch(/5 tickets have no answer\s+The credits are used up/);
  expect(await page.locator('body').innerText()).not.toContain('seconds');
  expect(await width()).toBeLessThanOrEqual(360);

  const [, script, ...args] = (await page.locator('#notice code').innerText()).split(' ');
  expect((await runNode([join(ROOT, script), ...args], { cwd })).code).toBe(0);
  await polled('#notice').toContain('There are credits again');
  // The minute's pause belongs to the process.
  await stop();
  await page.goto((await startInbox({ cwd })).url);
  await page.getByRole('button', { name: 'Retry' }).click();
  await poll('#status').toBe('Answered 5 of 5.');
  await poll('#notice').toBe('');
});

test('an outage has one notice and a retry, and the header says that the answers are simulated', async (context) => {
  const { page, simulator, submit, poll, width } = await openInbox(context);
  await poll('header p').toBe('Answered by a SIMULATED Jev, with no fallback.');
  simulator.jev.fail('outage');
  await submit('Refund my invoice');
  await poll('#notice').toMatch(/1 ticket has no answer.*503.*bin.js logs --error/s);
  await poll('#person h3').toBe('#10 To a person: not answered');
  expect(await width()).toBeLessThanOrEqual(360);
  simulator.jev.recover();
  await page.getByRole('button', { name: 'Retry' }).click();
  await poll('#status').toBe('Answered 1 of 1.');
  await poll('#notice').toBe('');
});

test('the routing boxes say what they are about, and lanes agree with the numbers shown', async (context) => {
  const { page, poll, get } = await openInbox(context);
  await poll('#conditions').toMatch(/do not affect your tickets.*in the EU for the made-up ticket/s);
  for (let percent = 0; percent <= 100; percent++) {
    const [person, team] = (await get(`/tickets?threshold=${percent / 100}`)).split('<section id="team"').map((lane) =>
      lane
        .split('<article')
        .slice(1)
        .map((card) => {
          const [yes, no, confidence] = [...card.matchAll(/<span>(\d+)%/g)].map(([, share]) => Number(share));
          return Math.min(Math.max(yes, no), confidence);
        }),
    );
    expect(Math.min(...team)).toBeGreaterThanOrEqual(percent);
    expect(Math.max(...person)).toBeLessThan(percent);
  }
  await page.locator('#threshold').fill('0.01');
  await page.reload();
  await poll('#shown').toBe('1%');
  const expected = (await get('/tickets?threshold=0.01')).split('<section id="team"')[0].split('<article').length - 1;
  await poll('#person .count').toBe(String(expected));
});

test('each line reads in its own direction, and an arrival keeps focus and scroll', async (context) => {
  const { page, post, polled } = await openInbox(context);
  const lines = ['PayPal חייב אותי פעמיים, אני רוצה החזר', 'تم خصم المبلغ من Visa مرتين', 'שלום is all that it shows'];
  await post('/tickets', { text: `${lines.join('\n')}${'\nmore'.repeat(30)}` });
  await polled('#lanes').toContain('PayPal');
  const text = page.locator('#ticket-10 .text');
  expect(
    await text.evaluate(({ children }) => [...children].slice(0, 3).map((line) => getComputedStyle(line).direction)),
  ).toEqual(['rtl', 'rtl', 'ltr']);

  await text.focus();
  await text.evaluate((element) => {
    element.scrollTop = 50;
    element.scrollIntoView();
  });
  const place = () =>
    text.evaluate((element) => [element.matches(':focus'), element.scrollTop, element.getBoundingClientRect().top]);
  const [, , top] = await place();
  await post('/tickets', { text: 'Newer' });
  await polled('#lanes').toContain('Newer');
  expect(await place()).toEqual([true, 50, expect.closeTo(top, -0.5)]);
});

test('the page recovers from a server that was away, and keeps up with a slow one', async (context) => {
  const { page, post, polled } = await openInbox(context);
  await page.route('**/*', (route) => route.abort());
  await page.getByLabel('Take Jev down').check();
  await polled('#connection').toBe('The server did not answer. Trying again…');
  await page.unrouteAll();
  await polled('#connection').toBe('');
  await polled('#route').toContain('the fallback');

  await page.route('**/tickets?*', async (route) => {
    await page.clock.runFor(2000);
    await route.continue();
  });
  await post('/tickets', { text: 'Slowly' });
  await polled('#lanes').toContain('Slowly');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});
