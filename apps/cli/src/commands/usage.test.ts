import { join } from 'node:path';
import { createDecisions } from '@decisions/sdk';
import { expect, test, vi } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

type Call = readonly [at: string, costUsd: number | undefined, agent?: string];

/** The command, on a store that holds these calls. */
async function setUp(calls: readonly Call[]) {
  const cli = cliIn({}, { DECISIONS_STORE: 'sqlite:store.db' });
  vi.useFakeTimers({ toFake: ['Date'] });
  try {
    for (const [at, costUsd, agent = 'sales'] of calls) {
      vi.setSystemTime(at);
      const providers = [{ ...custom('a', async () => oddsReply()), price: { actions: 0.1, costUsd: () => costUsd } }];
      const client = createDecisions({ providers, agent, store: `sqlite:${join(cli.cwd, 'store.db')}` });
      await client.ask({ ...oneQuestion, name: 'spam' });
      await client.close();
    }
  } finally {
    vi.useRealTimers();
  }
  return { ...cli, lines: async (args: string) => (await cli.run(args)).stdout.trimEnd().split('\n') };
}

test('a month has an exact total in each format, and a prune does not change it', async () => {
  const { json, lines } = await setUp([
    ['2024-11-30T23:59:59.999Z', 5],
    ['2024-12-01T00:00:00Z', 0.1],
    ['2024-12-15T12:00:00Z', 0.000001, 'support'],
    ['2024-12-31T23:59:59.999Z', 12.2],
    ['2025-01-01T00:00:00Z', undefined],
  ]);
  const december = await json('usage --month 2024-12');
  expect(december).toMatchObject({
    org: 'default',
    month: '2024-12',
    lines: [{ day: '2024-12-01' }, { day: '2024-12-15' }, { day: '2024-12-31' }],
    total: { calls: 3, actions: 0.3, costUsd: 12.300001 },
  });
  expect(await json('prune --older-than 0s --all-agents')).toEqual({ deleted: 5 });
  expect(await json('usage --month 2024-12')).toEqual(december);
  expect((await lines('usage --month 2024-12 --by decision --csv')).slice(1)).toEqual([
    expect.stringMatching(/^sales,spam,2,0,0,\d+,0\.2,12\.3$/),
    expect.stringMatching(/^support,spam,1,0,0,\d+,0\.1,0\.000001$/),
    expect.stringMatching(/^Total,,3,0,0,\d+,0\.3,12\.300001$/),
  ]);
  expect((await lines('usage --month 2024-12')).at(-1)).toMatch(/^Total +3 .* 0\.3 +\$12\.300001$/);
  expect(await json('usage --month 2023-02')).toMatchObject({ lines: [], total: { calls: 0, costUsd: 0 } });
});

test('an unknown cost stays unknown in the total, which only the table has without --month', async () => {
  const { json, lines } = await setUp([
    ['2025-01-01T00:00:00Z', undefined],
    ['2025-01-02T00:00:00Z', 1],
  ]);
  expect(await json('usage --month 2025-01')).not.toHaveProperty('total.costUsd');
  expect((await lines('usage --month 2025-01 --csv')).at(-1)).toMatch(/^Total,.*,0\.2,$/);
  expect((await lines('usage')).at(-1)).toMatch(/^Total .* unknown$/);
  expect(await json('usage')).toHaveLength(2);
  expect(await lines('usage --csv')).toHaveLength(3);
});

test('after a prune, part of a day gives the right figures or says that rows are gone', async () => {
  const { run, json } = await setUp(['06', '12', '18'].map((hour) => [`2025-01-01T${hour}:00Z`, 1]));
  await json('prune --older-than 2025-01-01T13:00Z --all-agents');
  expect(await json('usage --since 2025-01-01T13:00Z')).toMatchObject([{ calls: 1 }]);
  expect(await json('usage --since 9999d')).toMatchObject([{ calls: 3 }]);
  for (const flags of ['--since 2025-01-01T09:00Z', '--month 2025-01 --purpose live'])
    expect(await run(`usage ${flags}`)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching('pruned') });
});

test.each([
  ['2026-13', 'such as 2026-11'],
  ['2026-11-01', 'such as 2026-11'],
  ['2026-11 --since 7d', "cannot be used with option '--since"],
  ['2026-11 --until 2026-11-15', "cannot be used with option '--until"],
])('--month %s is refused', async (flags, message) => {
  expect(await cliIn({}).run(`usage --month ${flags}`)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});
