// Caps and budgets in dollars, through each command that has them.
import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { hosts, jevReply, questions } from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

const LABELLED = 'triage.json in.csv --state text --label team=right';
const refused = (cause: string) => ({ code: 1, stderr: expect.stringContaining(cause) });

/** Each call costs a cent. */
async function setUp(policy = {}) {
  const { jev, openai } = await hosts({ jev: reply({ ...jevReply, usage: { input_tokens: 1, cost: 0.01 } }) });
  const files = {
    'triage.json': { name: 'triage', questions },
    'in.csv': `text,right\n${Array.from({ length: 6 }, (_, row) => `ticket ${row},billing\n`).join('')}`,
    'c.mjs': `export default { policy: ${JSON.stringify(policy)}, prices: { openai: { costUsd: () => 0.01 } } }`,
  };
  const env = { TYPESAFE_BASE_URL: jev.url, OPENAI_BASE_URL: openai.url, OPENAI_API_KEY: 'key' };
  return { ...cliIn(files, env), asked: () => [jev.requests.length, openai.requests.length] };
}

test('a cap stops every command that asks, and credits shows how much of it is spent', async () => {
  const { run, json, asked } = await setUp();
  const batch = 'batch triage.json in.csv --out out.csv';
  for (const command of [batch, 'run triage.json --message x', `eval ${LABELLED}`, `calibrate ${LABELLED}`])
    expect(await run(`${command} --usd-per-month 0.03`)).toMatchObject(refused('usdPerMonth cap of $0.03'));
  expect(asked()).toEqual([3, 0]);
  expect(await json('credits --usd-per-month 0.03')).toEqual({
    balance: null,
    spent: {
      day: { usd: 0.03, resetsAt: expect.any(String) },
      month: { usd: 0.03, capUsd: 0.03, resetsAt: expect.stringMatching(/-01T00:00/) },
    },
  });
  expect((await run('credits --usd-per-day 0.12')).stdout).toMatch(
    /^Unmetered.*\nSpent today \(UTC\): \$0\.03 of a \$0\.12 cap \(25\.0%\), which resets at \S+\nSpent this month: \$0\.03\n$/,
  );
});

test("a flag tightens the config's cap and never loosens it", async () => {
  const { run, json } = await setUp({ usdPerDay: 0.01 });
  const ask = 'run triage.json --message x --config c.mjs --usd-per-day';
  expect(await run(`${ask} 0`)).toMatchObject(refused('cap of $0.'));
  await json(`${ask} 9`);
  expect(await run(`${ask} 9`)).toMatchObject(refused('cap of $0.01'));
  expect((await run(`${ask} 9 --store memory`)).stderr).toContain("counts only this command's calls");
});

test('doctor checks a provider whatever the cap', async () => {
  const { run, asked } = await setUp({ usdPerDay: 0, usdPerMonth: 0 });
  expect((await run('doctor --config c.mjs')).stdout).not.toContain('cap of');
  expect(asked()).not.toContain(0);
});

test('a resumed batch starts a new budget', async () => {
  const { run, json, asked } = await setUp();
  const batch = 'batch triage.json in.csv --out out.csv --fallback none --budget-usd 0.045';
  expect(await run(batch)).toMatchObject(refused('budget of $0.045'));
  expect(asked()).toEqual([4, 0]);
  expect(await json(batch)).toMatchObject({ resumed: 4, answered: 6 });
});

test.each([
  ['eval --against openai --budget-usd 0.08', 1],
  ['eval --against openai --budget 0.05', 1],
  ['calibrate --budget-usd 0.08', 0],
])('%s has one budget for both providers', async (words, code) => {
  const { run, asked } = await setUp();
  expect(await run(`${words} ${LABELLED} --config c.mjs`)).toMatchObject({ ...refused('budget'), code });
  expect(asked()).toEqual([6, 2]);
});
