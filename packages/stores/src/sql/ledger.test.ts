import { createDecisions, memoryStore } from '@decisions/sdk';
import { postgres, sqlite } from '@decisions/stores';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../../tooling/kit/databases';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';
import { connectTo } from '../../../../tooling/kit/postgres-servers';

const DAY_MS = 86_400_000;

function storeAt(address: string) {
  const store = address.startsWith('sqlite:') ? sqlite(address.slice(7)) : postgres(address);
  onTestFinished(store.close);
  return store;
}

const entry = (org, microActions, fields = {}) => ({
  row: { decisionId: crypto.randomUUID(), at: new Date().toISOString(), org, agent: 'a', cached: false, ...fields },
  microActions,
});
const topUp = (store, org, microActions) => store.addCredits({ org, key: crypto.randomUUID(), microActions });
const hold = async (store, holder, request, ttlMs = 60_000) =>
  (await store.hold({ holder, ttlMs, requests: [{ org: 'acme', keep: 0, want: 0, ...request }] })).get('acme');
const untilBlocked = (select) =>
  vi.waitUntil(
    async () =>
      (await select("SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"))
        .length,
    { timeout: 30_000 },
  );

/** How a top-up locks an account. */
const LOCK_ACCOUNT =
  'INSERT INTO decisions_accounts (org) VALUES ($1) ON CONFLICT (org) DO UPDATE SET balance = decisions_accounts.balance';

describe.each(SQL_KINDS)('%s', (kind) => {
  test('holds go as far as the balance, and those that are spent or expired leave nothing behind', async (context) => {
    const { address, select } = await emptyDatabase(kind, context);
    const store = storeAt(address);
    expect(await hold(store, 'one', { want: 5 })).toBeUndefined();
    expect(await select('SELECT org FROM decisions_accounts')).toEqual([]);

    await topUp(store, 'acme', 100);
    expect(await hold(store, '__proto__', { keep: 10, want: 60 })).toEqual({ balance: 100, heldByOthers: 0 });
    expect(await hold(store, 'two', { keep: 5, want: 60 })).toEqual({ balance: 100, heldByOthers: 70 });
    expect(await hold(store, 'three', { keep: 7, want: 60 })).toEqual({ balance: 100, heldByOthers: 100 });
    expect(await hold(store, '__proto__', {})).toEqual({ balance: 100, heldByOthers: 37 });
    await hold(store, 'two', { keep: 1 }, 1);
    await vi.waitUntil(async () => (await hold(store, 'three', {})).heldByOthers === 0);
    expect(await select('SELECT holds FROM decisions_accounts')).toEqual([{ holds: null }]);
  });

  test('any mix of holds, charges, top-ups and prunes gives what the memory store does', async (context) => {
    const stores = [storeAt((await emptyDatabase(kind, context)).address), memoryStore()];
    let seed = 22;
    const below = (count: number) => {
      seed = (seed * 48_271) % 2_147_483_647;
      return seed % count;
    };
    const orgs = ['__proto__', 'a"\\', 'today'];
    // Around the end of a month.
    const someDay = () => Date.UTC(2026, 0, 30) / DAY_MS + below(4);
    const someCap = (step: number) => (below(4) ? below(step + 20) : Infinity);
    const sorted = (items) => [...items].map((item) => JSON.stringify(item, (_, value) => value ?? null)).sort();
    const expectSame = async (work) => {
      const [actual, expected] = await Promise.all(stores.map(work));
      expect(actual).toEqual(expected);
    };
    for (let step = 0; step < 300; step++) {
      const org = orgs[below(3)];
      const requests = orgs
        .filter(() => below(3))
        .map((each) => ({
          org: each,
          keep: below(3),
          want: below(9),
          usd: below(4)
            ? {
                keep: below(3),
                want: below(9),
                today: someDay(),
                caps: { day: someCap(step), month: someCap(2 * step) },
              }
            : undefined,
        }));
      const holds = { holder: `${below(3)}`, ttlMs: 60_000, requests };
      await expectSame((store) => store.hold(holds));
      const at = new Date(someDay() * DAY_MS + below(DAY_MS)).toISOString();
      const cost = below(2) ? { costUsd: below(20) / 4e12 } : { estimatedUsd: below(20) / 4e12 };
      const charge = entry(org, 1, { at, actions: 1e-6, provider: below(2) ? 'p' : undefined, ...cost });
      await expectSame((store) => store.record([charge, charge]));
      if (below(12) === 0 && org !== 'today') await expectSame((store) => topUp(store, org, 15));
      if (below(30) === 0) await expectSame((store) => store.pruneLog({ org, untilMs: Date.parse(at) }));
    }
    for (const org of orgs)
      await expectSame(async (store) =>
        sorted((await store.dailyTotals({ org })).map((each) => Object.entries(each).sort())),
      );
  });

  test("a row from a clock that is years ahead does not wipe this month's spend, and old days are dropped", async (context) => {
    const { address, select } = await emptyDatabase(kind, context);
    const store = storeAt(address);
    const today = Math.floor(Date.now() / DAY_MS);
    for (const days of [-90, 0, 900])
      await store.record([entry('acme', 0, { at: new Date((today + days) * DAY_MS).toISOString(), costUsd: 1 })]);
    const [{ spend }] = await select('SELECT spend FROM decisions_accounts');
    expect(JSON.parse(spend)).toEqual({ [today]: '1000000000000', [today + 900]: '1000000000000' });
  });

  test('marks of erasure outlast a full cache, and go after a week', async (context) => {
    const { address, execute } = await emptyDatabase(kind, context);
    const store = storeAt(address);
    const nowMs = Date.now();
    await store.markErased(['old'], nowMs - 7.1 * DAY_MS);
    await store.markErased(['new'], nowMs);
    await execute('DELETE FROM decisions_cache');
    const many = Array.from({ length: 70_000 }, (_, index) => `key ${index}`);
    expect(await store.readErased(['old', ...many, 'new'])).toEqual(new Map([['new', nowMs]]));
  });

  test('a row counts once, within a batch and across retries, and fills the added columns', async (context) => {
    const { address, select } = await emptyDatabase(kind, context);
    const store = storeAt(address);
    const odd = 'a"b\\c,{NULL}\'';
    await topUp(store, odd, 100);
    const first = entry(odd, 10, { subject: 'NULL', purpose: 'shadow', decisionVersion: 3, model: 'm\0' });
    const batch = [first, first, entry('unmetered', 5), entry(odd, 1)];
    for (const _ of [1, 2]) expect([...(await store.record(batch))]).toEqual([[odd, 89]]);
    expect(await store.record([])).toEqual(new Map());
    const plain = { subject: null, purpose: 'live', decision_version: null, model: null };
    expect(await select('SELECT subject, purpose, decision_version, model FROM decisions_log ORDER BY seq')).toEqual([
      { subject: 'NULL', purpose: 'shadow', decision_version: 3, model: 'm\uFFFD' },
      plain,
      plain,
    ]);
  });
});

describe('on PostgreSQL', () => {
  test('a hold and a write are one round trip each, for 500 orgs', async (context) => {
    const { address, execute } = await emptyDatabase('postgres', context);
    const store = storeAt(address);
    await hold(store, 'one', {});
    await execute("INSERT INTO decisions_accounts SELECT 'org' || n, 9 FROM generate_series(1, 400) AS n");
    const orgs = Array.from({ length: 500 }, (_, index) => `org${index}`);
    const query = vi.spyOn(pg.Client.prototype, 'query');
    onTestFinished(() => query.mockRestore());
    const credits = await store.hold({
      holder: 'one',
      ttlMs: 9,
      requests: orgs.map((org) => ({ org, keep: 0, want: 1 })),
    });
    const balances = await store.record(orgs.map((org) => entry(org, 2)));
    expect([query.mock.calls.length, credits.size, [...balances.values()]]).toEqual([2, 400, Array(400).fill(7)]);
  });

  test('a quiet capped call takes two round trips, and an org with no limit writes no hold', async (context) => {
    const { address, select } = await emptyDatabase('postgres', context);
    const provider = { ...custom('mine', async () => oddsReply()), price: { actions: 1, costUsd: () => 0.01 } };
    const store = storeAt(address);
    const client = createDecisions({ providers: [provider], store });
    await client.ask(oneQuestion);
    await client.logs.usage();
    await client.close();
    const versions = () => select('SELECT xmin::text, xmax::text FROM decisions_accounts');
    const before = await versions();
    await hold(store, 'one', { org: 'default', want: 1 });
    expect(await versions()).toEqual(before);

    await client.logs.usage();
    const query = vi.spyOn(pg.Client.prototype, 'query');
    onTestFinished(() => query.mockRestore());
    await client.for({ org: 'new', policy: { usdPerDay: 1 } }).ask(oneQuestion);
    expect(query).toHaveBeenCalledTimes(2);
    await client.close();
  });

  describe.each(['read committed', 'repeatable read', 'serializable'])('by default %s', (level) => {
    async function prepare(context) {
      const database = await emptyDatabase('postgres', context);
      const name = new URL(database.address).pathname.slice(1);
      await database.execute(`ALTER DATABASE ${name} SET default_transaction_isolation = '${level}'`);
      const store = storeAt(database.address);
      await store.balance('acme');
      return { ...database, store, other: await connectTo(database.address) };
    }

    test('a hold sees what was committed while it waited', async (context) => {
      const { store, other, select } = await prepare(context);
      await topUp(store, 'acme', 100);
      await other.query(`BEGIN; UPDATE decisions_accounts SET balance = 80, holds = '{"other": [70, 9e15]}'`);
      const waiting = hold(store, 'one', { want: 50 });
      await untilBlocked(select);
      await other.query('COMMIT');
      expect(await waiting).toEqual({ balance: 80, heldByOthers: 70 });
      expect(await hold(store, 'two', {})).toEqual({ balance: 80, heldByOthers: 80 });
    });

    test('a hold sees the spend of a charge that was committed while it waited', async (context) => {
      const { store, other, select } = await prepare(context);
      await other.query(`BEGIN; INSERT INTO decisions_log (decision_id, at_ms, org, agent, is_cached, cost_usd, micro_actions, body)
        VALUES ('dec', 0, 'acme', 'a', 0, 7e-12, 0, '{}')`);
      const usd = { keep: 0, want: 5, today: 0, caps: { day: 10, month: 10 } };
      const waiting = hold(store, 'one', { usd });
      await untilBlocked(select);
      await other.query('COMMIT');
      expect((await waiting).usd.spent).toEqual({ day: 7, month: 7 });
      expect((await hold(store, 'two', { usd })).usd.heldByOthers).toBe(3);
    });

    test("a write that waits for an org's first top-up is charged, and draws its seq afterwards", async (context) => {
      const { store, other, select } = await prepare(context);
      await other.query("BEGIN; INSERT INTO decisions_accounts VALUES ('acme', 100)");
      const waiting = store.record([entry('aaa', 1), entry('acme', 30)]);
      await untilBlocked(select);
      const { rows } = await other.query("SELECT nextval('decisions_log_seq_seq')::int AS seq");
      await other.query('COMMIT');
      expect([...(await waiting)]).toEqual([['acme', 70]]);
      expect(await store.lastSeq('aaa')).toBeGreaterThan(rows[0].seq);
    });

    test('holds, writes, first top-ups and other locks on accounts never deadlock', async (context) => {
      const { address, other, select, store } = await prepare(context);
      // JavaScript puts the emoji before U+FF5E, and no collation that goes by code points does.
      const named = ['a', 'B', 'é', '\uFF5E', '😀', '_'];
      for (const org of named) await topUp(store, org, 1e6);
      const rounds = async (work) => {
        for (let round = 0; round < 40; round++)
          await work(
            [...named, `new${round}`].sort(() => Math.random() - 0.5),
            round,
          );
      };
      await Promise.all([
        ...[storeAt(address), storeAt(address)].flatMap((each, holder) => [
          rounds((orgs) =>
            each.record(orgs.map((org) => entry(org, 1, { costUsd: 0.01, agent: `${Math.random() < 0.5}` }))),
          ),
          rounds((orgs) =>
            each.hold({ holder: `${holder}`, ttlMs: 999, requests: orgs.map((org) => ({ org, keep: 1, want: 1 })) }),
          ),
        ]),
        rounds((_, round) => topUp(store, `new${round}`, 5)),
        rounds(async (orgs) => {
          await other.query('BEGIN ISOLATION LEVEL READ COMMITTED');
          for (const org of orgs.sort()) await other.query(LOCK_ACCOUNT, [org]);
          await other.query('COMMIT');
        }),
      ]);
      expect(await Promise.all(named.map(store.balance))).toEqual(Array(6).fill(1e6 - 80));
      expect(await select('SELECT count(*)::int FROM decisions_log')).toEqual([{ count: 560 }]);
    });
  });
});
