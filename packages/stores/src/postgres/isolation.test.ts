// One tenant, report or lock must not hurt the others.
import { createDecisions } from '@decisions/sdk';
import { postgres } from '@decisions/stores';
import pg from 'pg';
import { expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { emptyDatabase } from '../../../../tooling/kit/databases';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';
import { connectTo, relayTo, throughPgBouncer } from '../../../../tooling/kit/postgres-servers';

const providers = [custom('mine', async () => oddsReply())];
const WAIT = { timeout: 20_000 };

const charge = (org: string) => ({
  row: { decisionId: crypto.randomUUID(), at: new Date().toISOString(), org, agent: 'a', cached: false },
  microActions: 1,
});
const usd = { keep: 0, want: 1, today: 0, caps: { day: 9, month: 9 } };
const holdFor = (store, orgs: string[]) =>
  store.hold({ holder: 'one', ttlMs: 9000, requests: orgs.map((org) => ({ org, keep: 0, want: 1, usd })) });

async function prepare(context: TestContext, { max = 10, reach = async (address: string) => address } = {}) {
  const database = await emptyDatabase('postgres', context);
  const pool = new pg.Pool({ connectionString: await reach(database.address), max }).on('error', () => {});
  const store = postgres(pool);
  onTestFinished(() => store.close().then(() => pool.end()));
  for (const org of ['acme', 'quiet']) await store.addCredits({ org, key: 'first', microActions: 1e8 });
  await store.lastSeq('acme');
  const waiters = async () =>
    (
      await database.select(
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
      )
    ).length;
  return { ...database, pool, store, waiters, other: await connectTo(database.address) };
}

test('5,000 cached calls at once, as misses and as hits, leave credits enforced', async (context) => {
  const { store } = await prepare(context, { reach: async (address) => (await relayTo(address, 4)).address });
  const onError = vi.fn();
  const client = createDecisions({ providers, store, org: 'acme', requireCredits: true, onError });
  const ask = (org: string, state: string) =>
    client
      .for({ org })
      .ask({ ...oneQuestion, state, cache: { ttlSeconds: 600 } })
      .then(
        ({ cached }) => (cached ? 'hit' : 'miss'),
        ({ code }) => code,
      );
  for (const outcome of ['miss', 'hit']) {
    const flood = Array.from({ length: 5000 }, (_, index) => ask('acme', `text ${index}`));
    const unpaid = Array.from({ length: 50 }, (_, index) => ask(`unpaid ${index}`, 'text'));
    expect(await ask('quiet', 'text')).toBe(outcome);
    expect([new Set(await Promise.all(flood)), onError.mock.calls[0]]).toEqual([new Set([outcome]), undefined]);
    expect(new Set(await Promise.all(unpaid))).toEqual(new Set(['decision_insufficient_credits']));
  }
  await client.close();
  expect([onError.mock.calls, await client.credits.balance()]).toEqual([[], 90]);
});

test.for([2, 3, 10])('in a pool of %i, billing goes before reports, the cache and marks', async (max, context) => {
  const { store, other, waiters } = await prepare(context, { max });
  await other.query('BEGIN; LOCK TABLE decisions_cache, decisions_erasures, decisions_totals');
  let ended = 0;
  const stuck = Array.from({ length: 25 }, (_, index) => [
    store.dailyTotals({ org: 'acme' }),
    store.cache.get(`${index}`),
    store.cache.set(`${index}`, 'text', 9),
    store.readErased([`${index}`]),
    store.markErased([`${index}`], 1),
  ]).flatMap((requests) => requests.map((request) => request.catch(() => {}).then(() => ended++)));
  await vi.waitUntil(async () => (await waiters()) === Math.floor(max * 0.7), WAIT);
  expect((await holdFor(store, ['quiet'])).get('quiet')).toMatchObject({ balance: 1e8 });
  expect(await store.readDefinition({ org: 'quiet', agent: 'a', name: 'spam' })).toBeUndefined();
  expect(ended).toBe(0);
  await other.query('COMMIT');
  await Promise.all(stuck);
});

test.for(['directly', 'through PgBouncer'])(
  'a statement that is given up on leaves the server, and takes no other with it: %s',
  async (route, context) => {
    const reach = async (address: string) => (route === 'directly' ? address : throughPgBouncer(address, context));
    const { store, pool, other, waiters } = await prepare(context, { reach });
    await other.query('BEGIN; LOCK TABLE decisions_cache, decisions_log');
    const report = store.usage({ org: 'acme' });
    const outcomes = await Promise.allSettled([
      store.cache.get('key'),
      store.cache.set('key', 'text', 9),
      store.record([charge('acme')]),
    ]);
    expect(outcomes.map(({ reason }) => reason.message)).toEqual(
      Array(3).fill(expect.stringContaining('did not reply')),
    );
    await expect.poll(waiters, WAIT).toBe(1);
    await other.query('COMMIT');
    expect(await report).toEqual([]);
    await store.record([charge('acme')]);
    const changed = "SELECT name FROM pg_settings WHERE source = 'session' AND name ~ 'timeout|commit|seqscan'";
    expect((await pool.query(changed)).rows).toEqual([]);
  },
);

test.for([
  ['updates', 'acme', "UPDATE decisions_accounts SET balance = 50 WHERE org = 'acme'"],
  ['creates', 'fresh', "INSERT INTO decisions_accounts (org, balance) VALUES ('fresh', 50)"],
])('a transaction that %s an account delays only that org', async ([, org, statement], context) => {
  const { store, other, select } = await prepare(context);
  await other.query(`BEGIN; ${statement}`);
  const entries = [charge(org), charge('quiet'), charge('new')];
  expect(Object.fromEntries(await store.record(entries))).toEqual({ [org]: 'locked', quiet: 1e8 - 1 });
  expect(await select('SELECT org FROM decisions_log ORDER BY org')).toEqual([{ org: 'new' }, { org: 'quiet' }]);

  const query = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => query.mockRestore());
  const credits = await holdFor(store, [org, 'quiet']);
  expect(Object.fromEntries(credits)).toMatchObject({ [org]: 'locked', quiet: { balance: 1e8 - 1 } });
  // The hold itself was sent once, and so met no lock.
  expect(query.mock.calls.filter(([sql]) => String(sql).includes('SET holds'))).toHaveLength(1);

  await other.query('COMMIT');
  expect(Object.fromEntries(await store.record(entries))).toEqual({ [org]: 49, quiet: 1e8 - 1 });
  query.mockClear();
  await holdFor(store, [org]);
  expect(query).toHaveBeenCalledTimes(1);
});

test('an account that is always busy, with one writer after another, is not locked', async (context) => {
  const { store, address, waiters } = await prepare(context);
  const writers = await Promise.all([1, 2, 3, 4, 5].map(() => connectTo(address)));
  const write = "SELECT FROM decisions_accounts WHERE org = 'acme' FOR UPDATE; SELECT pg_sleep(0.25)";
  const written = Promise.all(writers.map((writer) => writer.query(write)));
  await vi.waitUntil(waiters, { ...WAIT, interval: 5 });
  expect([...(await store.record([charge('acme')]))]).toEqual([['acme', 1e8 - 1]]);
  await written;
});
