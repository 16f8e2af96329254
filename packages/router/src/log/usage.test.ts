import { createRouter, memoryStore } from '@decisions/router';
import { afterEach, expect, test, vi } from 'vitest';
import { custom, failure, hosts, oddsReply, oneQuestion, openaiReply, request } from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

afterEach(() => void vi.useRealTimers());

const providers = [{ ...custom('a', async () => oddsReply()), price: { actions: 0.005, costUsd: () => 1.1e-7 } }];
const at = (time: string) => new Date(`2026-03-${time}:00:00Z`);

test('usage is exact after rows were evicted', async () => {
  const client = createRouter({ providers });
  const since = new Date();
  for (let count = 0; count < 12; count++)
    await Promise.all(Array.from({ length: 1000 }, () => client.ask(oneQuestion)));
  for (const query of [{}, { since, until: new Date(Date.now() + 1) }]) {
    expect(await client.logs.usage({ ...query, by: 'decision' })).toMatchObject([
      { calls: 12_000, actions: 60, costUsd: 0.00132 },
    ]);
  }
  expect((await failure(client.logs.usage({ purpose: 'live' }))).message).toContain('pruned or evicted');
  expect(await client.logs.completeSince()).toBeInstanceOf(Date);
});

test('a prune leaves whole days as they were, and a query that needs its rows says so', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const client = createRouter({ providers });
  for (const time of ['01T06', '01T18', '02T06', '02T12', '02T18', '03T06']) {
    vi.setSystemTime(at(time));
    await client.ask({ ...oneQuestion, subject: 'ann' });
  }
  const calls = async (query) => (await client.logs.usage(query)).map((each) => each.calls);
  expect(await calls({ since: at('01T12'), until: at('02T15') })).toEqual([1, 2]);
  expect(await client.logs.completeSince()).toBeUndefined();

  const before = await client.logs.usage();
  await client.logs.prune({ until: at('02T09') });
  expect(await client.logs.usage()).toEqual(before);
  expect(await client.logs.completeSince()).toEqual(new Date(+at('02T06') + 1));
  expect(await calls({ since: at('01T00'), until: at('03T00') })).toEqual([2, 3]);
  expect(await calls({ since: at('02T09') })).toEqual([2, 1]);
  expect(await calls({ since: at('02T09'), subject: 'ann' })).toEqual([2, 1]);
  for (const query of [{ since: at('01T12') }, { until: at('02T15') }, { subject: 'ann' }, { error: false }]) {
    expect((await failure(calls(query))).code).toBe('decision_not_found');
  }
  await client.logs.erase({ everything: true });
  await client.logs.prune({ until: at('09T00'), labels: true });
  expect(await client.logs.usage()).toEqual(before);
});

test("memory bounds the orgs whose totals it keeps, says so, and never drops a metered org's", async () => {
  const store = memoryStore();
  await store.addCredits({ org: 'org-0', key: 'first', microActions: 1 });
  const row = { at: new Date().toISOString(), agent: 'default', actions: 0, cached: false, durationMs: 0 };
  const rows = Array.from({ length: 50_002 }, (_, index) => ({ ...row, decisionId: `${index}`, org: `org-${index}` }));
  await store.record(rows.map((each) => ({ row: each, microActions: 0 })));
  const usageOf = (org) => createRouter({ providers, store, org }).logs.usage();
  expect([await usageOf('org-0'), await usageOf('org-2')]).toMatchObject([[{ calls: 1 }], [{ calls: 1 }]]);
  expect((await failure(usageOf('org-1'))).message).toContain('some are gone');
});

test.each([{}, 'none at all'])(
  'the totals hold what a host billed for a reply whose answers were %j',
  async (answers) => {
    const all = await hosts({
      jev: reply({ answers, usage: { input_tokens: 20_000, cost: 0.004 } }),
      openai: reply({ ...openaiReply, usage: { input_tokens: 20_000 } }),
    });
    const client = createRouter({ providers: all.providers });
    const shared = { ...request, fallback: 'none', cache: { ttlSeconds: 60 } };
    await Promise.all([failure(client.ask(shared)), failure(client.ask(shared))]);
    const failedUsd = 0.004 * all.jev.requests.length;
    expect(await client.ask(request)).toMatchObject({ costUsd: 0.006, actions: 0.01 });
    expect(await client.logs.usage()).toMatchObject([
      { provider: 'jev', failed: 2, actions: 0, costUsd: failedUsd },
      { provider: 'openai', actions: 0.01, costUsd: 0.006 },
    ]);
  },
);

test('a period that is the wrong way round is refused, and is no empty invoice', async () => {
  const usage = createRouter({ providers }).logs.usage({ since: at('20T00'), until: at('10T00') });
  expect(await failure(usage)).toMatchObject({ code: 'decision_invalid', message: expect.stringContaining('since') });
});
