import { readFileSync } from 'node:fs';
import { createDecisions, memoryStore } from '@decisions/sdk';
import { postgres, sqlite } from '@decisions/stores';
import Libsql from 'libsql';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../../tooling/kit/databases';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';
import { watchDrivers } from '../../../../tooling/kit/watch-drivers';

const START_MS = Date.parse('2026-01-01T23:59:59.000Z');

async function open(kind, context) {
  const database = await emptyDatabase(kind, context);
  const file = database.address.slice('sqlite:'.length);
  const store = kind === 'sqlite' ? sqlite(file) : postgres(database.address);
  const client = createDecisions({ providers: [custom('mine', async () => oddsReply())], store });
  onTestFinished(client.close);
  return { ...database, file, store, client };
}

const rowOf = (decisionId: string, { atMs = START_MS, ...fields }) => ({
  decisionId,
  at: new Date(atMs).toISOString(),
  org: 'default',
  agent: 'default',
  ...fields,
  actions: 0.002,
  cached: false,
  durationMs: 1,
});
const rowsOf = (count: number, fieldsOf) => Array.from({ length: count }, (_, n) => rowOf(`dec_${n}`, fieldsOf(n)));

async function record(store, rows) {
  for (let start = 0; start < rows.length; start += 1000)
    await store.record(rows.slice(start, start + 1000).map((row) => ({ row, microActions: 2000 })));
}

async function idsOf(client, query) {
  const ids: string[] = [];
  let cursor: string | undefined;
  do {
    const { rows, next } = await client.logs.list({ ...query, limit: 700, cursor });
    ids.push(...rows.map(({ decisionId }) => decisionId));
    cursor = next;
  } while (cursor);
  return ids;
}

describe.each(SQL_KINDS)('%s', (kind) => {
  test('version, model and purpose select exactly', async (context) => {
    const { store } = await open(kind, context);
    const odd = 'a"b\\c%_?é😀';
    const lookalikes = {
      answers: { model: { type: 'choice', choice: 'a', probabilities: { a: 0, decisionVersion: 1, b: 0 } } },
      state: { size: 1, text: '\0\ud800","decisionVersion":1,"model":"m",', keys: ['a', 'model', 'm'] },
    };
    await record(store, [
      rowOf('old 1', { decisionName: 'spam', decisionVersion: 1, provider: 'p', model: 'm', ...lookalikes }),
      rowOf('old 12', { decisionName: 'spam', decisionVersion: 12, provider: 'p', model: 'M', ...lookalikes }),
      rowOf('old odd', { provider: 'p', model: odd }),
      rowOf('new 1', { decisionVersion: 1, purpose: 'live', subject: 'ann', provider: 'p', model: 'm' }),
      rowOf('shadow', { purpose: 'shadow', model: 'm2', metadata: { a: 'b', model: 'm', c: 'd' } }),
    ]);

    for (const [fields, ids] of [
      [{ decisionVersion: 1 }, ['old 1', 'new 1']],
      [{ decisionVersion: 12 }, ['old 12']],
      [{ decisionVersion: 2 }, []],
      [{ model: 'm' }, ['old 1', 'new 1']],
      [{ model: odd }, ['old odd']],
      [{ model: '%' }, []],
      [{ purpose: 'live' }, ['old 1', 'old 12', 'old odd', 'new 1']],
      [{ purpose: 'shadow' }, ['shadow']],
      [{ subject: 'ann', model: 'm' }, ['new 1']],
    ]) {
      // The store is asked, since the client would drop a row that it should not have been given.
      const filter = { org: 'default', ...fields };
      const tail = await store.tailLog(filter, { limit: 10, afterSeq: 0 });
      const page = await store.readLog(filter, { limit: 10 });
      const [usage] = await store.usage({ ...filter, decisionName: 'spam' });
      expect([fields, tail.map(({ row }) => row.decisionId), page.reverse()]).toEqual([fields, ids, tail]);
      expect(usage?.calls ?? 0).toBe(tail.filter(({ row }) => row.decisionName).length);
    }
  });

  test('pages, usage and pruning agree with the memory store over many ranges', async (context) => {
    const { client, store } = await open(kind, context);
    const inMemory = memoryStore();
    const expected = createDecisions({ store: inMemory });
    // Out of order, across midnight, and with more rows in one millisecond than a range holds.
    const rows = rowsOf(7000, (n) => ({
      atMs: START_MS + (n % 2 ? 900 : (n * 7) % 1600),
      org: n % 10 === 0 ? 'other' : 'default',
      agent: n % 5 === 1 ? 'second' : 'default',
      decisionName: [undefined, 'spam', 'triage'][n % 3],
      purpose: 'live',
      subject: n % 4 === 3 ? 'ann' : undefined,
      inputTokens: n,
      costUsd: 0.5,
      error: n % 3 === 0 ? { code: n % 2 ? 'aborted' : 'decision_timeout', message: '' } : undefined,
    }));
    await Promise.all([record(store, rows), record(inMemory, rows)]);
    const expectSame = async (read) => expect(await read(client)).toEqual(await read(expected));

    const at = (ms: number) => new Date(START_MS + ms);
    for (const query of [
      {},
      { allAgents: true },
      { since: at(900), until: at(1500) },
      { until: at(900) },
      { subject: 'ann' },
      { error: true, allAgents: true },
      { error: 'aborted' },
      { error: false, decisionName: 'spam' },
      { decisionId: 'dec_3' },
      { provider: 'none such' },
    ]) {
      await expectSame((each) => idsOf(each, query));
      await expectSame((each) => each.logs.usage(query));
      await expectSame((each) => each.logs.usage({ ...query, by: 'decision' }));
    }
    // A cursor that is later than `until` changes nothing.
    const { next: cursor } = await client.logs.list();
    const early = { until: at(900) };
    expect(await client.logs.list({ ...early, cursor })).toEqual(await client.logs.list(early));

    const tail = await store.tailLog({ org: 'default', error: 'aborted' }, { limit: 1000, afterSeq: 0 });
    const aborted = rows.filter(({ org, error }) => org === 'default' && error?.code === 'aborted');
    expect(tail.map(({ row }) => row)).toEqual(aborted.slice(0, 1000));

    await expectSame((each) => each.logs.prune({ until: at(1000) }));
    await expectSame((each) => idsOf(each, { allAgents: true }));
    await expectSame((each) => idsOf(each.for({ org: 'other' }), {}));
  });

  test('usage that needs rows says so if they are pruned while it runs', async (context) => {
    const { store } = await open(kind, context);
    const usage = (filter) => store.pruneLog({ org: filter.org }).then(() => store.usage(filter));
    const client = createDecisions({ store: { ...store, usage } });
    for (const [org, query] of [
      ['a', { purpose: 'live' }],
      ['b', { until: new Date(START_MS + 1) }],
    ]) {
      await record(store, [rowOf(`${org}1`, { org }), rowOf(`${org}2`, { org, atMs: START_MS + 1 })]);
      await expect(client.for({ org }).logs.usage(query)).rejects.toThrow('pruned');
    }
  });

  test('errors and a subject are found through their indexes', async (context) => {
    const sentBy = watchDrivers();
    const { client, store, execute, select } = await open(kind, context);
    const error = { code: 'aborted', message: '' };
    await record(
      store,
      rowsOf(5000, (n) => ({ atMs: START_MS + n, subject: `user ${n % 500}`, error: n % 500 ? undefined : error })),
    );
    await execute('ANALYZE');

    for (const [query, index] of [
      [{ error: true }, 'decisions_log_by_error'],
      [{ error: 'aborted', allAgents: true }, 'decisions_log_by_error'],
      [{ subject: 'user 7' }, 'decisions_log_by_subject'],
    ]) {
      const all = await sentBy(async () => [await client.logs.list(query), await client.logs.usage(query)]);
      const sent = all.filter((sql) => sql.includes('FROM decisions_log'));
      expect(sent.length).toBeGreaterThan(1);
      for (const sql of sent)
        expect(JSON.stringify(await select(`EXPLAIN ${kind === 'sqlite' ? 'QUERY PLAN' : ''} ${sql}`))).toContain(
          index,
        );
    }
  });

  test('errors and a subject are found without those indexes too', async (context) => {
    const { client, store, execute } = await open(kind, context);
    await record(store, [rowOf('failed', { subject: 'ann', error: { code: 'aborted' } }), rowOf('other', {})]);
    await execute('DROP INDEX decisions_log_by_error; DROP INDEX decisions_log_by_subject');
    for (const query of [{ error: true }, { subject: 'ann' }]) expect(await idsOf(client, query)).toEqual(['failed']);
  });

  test("after an erasure the person's text and id are in no table, and the bill stands", async (context) => {
    const { client, select, file } = await open(kind, context);
    await client.credits.add(10);
    const ask = (who: string, n: number) =>
      client.for({ agent: n % 2 ? 'default' : 'second' }).ask({
        ...oneQuestion,
        state: `${who}-text ${n} `.repeat(n % 7 ? 3 : 500),
        subject: `${who}-id`,
        metadata: { ticket: `${who}-ticket` },
        logState: 'full',
        cache: { ttlSeconds: 60 },
      });
    await Promise.all(Array.from({ length: 900 }, (_, n) => ask(n % 3 ? 'annabel' : 'roberto', n)));
    const bill = async () => [
      await client.credits.balance(),
      await client.logs.usage({ allAgents: true }),
      await client.logs.usage({ allAgents: true, by: 'decision' }),
    ];
    const before = await bill();

    expect(await client.logs.erase({ subject: 'annabel-id' })).toBe(600);
    expect(await bill()).toEqual(before);
    const tables = await select(
      kind === 'sqlite'
        ? "SELECT name FROM sqlite_schema WHERE type = 'table'"
        : "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'",
    );
    const kept = [JSON.stringify(await Promise.all(tables.map(({ name }) => select(`SELECT * FROM ${name}`))))];
    if (kind === 'sqlite') kept.push([file, `${file}-wal`].map((path) => readFileSync(path, 'latin1')).join());
    for (const text of kept) {
      expect(text.match(/annabel-\w+/g)).toBeNull();
      expect(new Set(text.match(/roberto-(text|id|ticket)/g)).size).toBe(3);
    }
  });

  test("erasing leaves another org's row alone, even if it is named", async (context) => {
    const { client, store } = await open(kind, context);
    const row = rowOf('theirs', { org: 'other', subject: 'ann' });
    await record(store, [row]);
    await store.eraseLog([rowOf('theirs', { erased: true })]);
    expect((await client.for({ org: 'other' }).logs.list({ subject: 'ann' })).rows).toEqual([row]);
  });
});

describe('postgres', () => {
  test('a read is one statement however long the log, and so is erasing a page', async (context) => {
    const sentBy = watchDrivers();
    const { client, store } = await open('postgres', context);
    const rows = rowsOf(3000, (n) => ({ atMs: START_MS + n }));
    await record(store, rows);
    const countSent = async (work) => (await sentBy(work)).filter((sql) => sql.includes('decisions_log')).length;
    expect([
      await countSent(() => client.logs.usage()),
      await countSent(() => client.logs.usage({ purpose: 'live' })),
      await countSent(() => client.logs.list({ model: 'none such' })),
      await countSent(() => store.eraseLog(rows.slice(0, 500))),
      await countSent(() => client.logs.prune({ until: new Date(START_MS + 3000) })),
    ]).toEqual([0, 1, 1, 1, 1]);
  });

  test('erasures and pruning take turns, and the ledger does not wait for them', async (context) => {
    const { address, client, store, select } = await open('postgres', context);
    const rows = rowsOf(10, (n) => ({ atMs: START_MS + n }));
    await record(store, rows);
    const blocker = new pg.Client({ connectionString: address });
    await blocker.connect();
    await blocker.query("BEGIN; SELECT 1 FROM decisions_log WHERE decision_id = 'dec_5' FOR UPDATE");

    const done = Promise.all([
      store.eraseLog(rows),
      store.eraseLog(rows.toReversed()),
      client.logs.prune({ until: new Date(START_MS + 10) }),
    ]);
    const waits =
      "SELECT wait_event FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    await expect
      .poll(async () => (await select(waits)).map((row) => row.wait_event).sort(), { timeout: 10_000 })
      .toEqual(['advisory', 'advisory', 'transactionid']);
    await record(store, [rowOf('new', { atMs: START_MS + 10 })]);
    await blocker.end();
    expect((await done)[2]).toBe(10);
  });
});

describe.each([
  ['in one millisecond', () => START_MS],
  ['spread out', (n: number) => START_MS + n],
])('on SQLite, with rows %s', (_, atMsOf) => {
  const ROWS = 8000;
  test.for([
    ['usage from rows', ({ client }) => client.logs.usage({ purpose: 'live' })],
    ['a filter that matches nothing', ({ client }) => client.logs.list({ model: 'none such' })],
    ['a tail', ({ store }) => store.tailLog({ org: 'default', provider: 'none such' }, { limit: 10, afterSeq: 0 })],
    ['pruning', ({ client }) => client.logs.prune({ until: new Date(START_MS + ROWS) })],
    ['erasing', ({ client }) => client.logs.erase({ everything: true })],
  ])('%s goes in short steps, and lets the ledger write between them', async ([, work], context) => {
    const opened = await open('sqlite', context);
    await record(
      opened.store,
      rowsOf(ROWS, (n) => ({ atMs: atMsOf(n) })),
    );

    // SQLite counts the instructions that each statement has run, which measures work without a clock.
    const prepare = vi.spyOn(Libsql.prototype, 'prepare');
    onTestFinished(() => prepare.mockRestore());
    await opened.store.lastSeq('default');
    const counter = prepare.mock.contexts[0].prepare(
      "SELECT sum(nstep) AS steps FROM sqlite_stmt WHERE sql LIKE '%log%'",
    );
    const totals: number[] = [];
    let isRunning = true;
    const eachTurn = () => {
      totals.push(counter.all()[0].steps);
      if (isRunning) setImmediate(eachTurn);
    };
    eachTurn();

    const running = work(opened).finally(() => {
      isRunning = false;
    });
    await opened.client.for({ org: 'other' }).credits.add(1);
    expect(isRunning).toBe(true);
    await running;
    eachTurn();
    const longestTurn = Math.max(...totals.slice(1).map((total, turn) => total - totals[turn]));
    expect(longestTurn).toBeLessThan((totals.at(-1) - totals[0]) / 4);
  });
});
