import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDecisions } from '@decisions/sdk';
import { describe, expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../../tooling/kit/databases';
import { custom, failure, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';
import { ROOT, runScript, startNode } from '../../../../tooling/kit/run-node';

const ROWS = 6000;
const AT_MS = Date.now();
/** The old rows' totals. */
const INVOICE = [{ decisionName: 'spam', calls: ROWS, actions: 6, costUsd: 6 }];
const WAIT = { timeout: 40_000, interval: 5 };
const OLD_COLUMNS = 'decision_id, at_ms, org, agent, decision_name, cached, micro_actions, cost_usd, body';
const OLD_CHARGE = `INSERT INTO decisions_log (${OLD_COLUMNS}) VALUES ('late', 1, 'old', 'default', NULL, 0, 1, NULL, '{}')`;
/** As 0.1.0 writes them, also into a store of 0.2.0. */
const OLD_ROWS = `
  WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ${ROWS})
  INSERT INTO decisions_log (${OLD_COLUMNS})
  SELECT 'old_' || n, ${AT_MS}, 'old', 'default', 'spam', 0, 1000, 0.001,
    '{"decisionId":"old_' || n || '","at":"${new Date(AT_MS).toISOString()}","org":"old","agent":"default","decisionName":"spam","decisionVersion":7,"provider":"p","model":"m","answers":{"a":{"type":"odds","odds":0.9}},"state":{"size":2,"text":"\\u0000\\ud800"},"actions":0.001,"cached":false,"durationMs":1}'
  FROM counted`;
const ONLY_OLD = { purpose: 'live', decisionVersion: 7, model: 'm' } as const;
const IMPORT = "import { Decisions } from '@decisions/sdk';";
const COUNT = `const [{ calls }] = await Decisions.logs.usage(${JSON.stringify(ONLY_OLD)}); console.log(calls);`;

function open(store: string) {
  const client = createDecisions({ providers: [custom('mine', async () => oddsReply())], store, org: 'old' });
  onTestFinished(client.close);
  return client;
}

/** Calls cost a cent, until the org's cap refuses one. */
async function answersUnder(usdPerMonth: number, store: string) {
  const provider = { ...custom('mine', async () => oddsReply()), price: { actions: 0, costUsd: () => 0.01 } };
  const client = createDecisions({ providers: [provider], store, org: 'old', agent: 'new', policy: { usdPerMonth } });
  const outcomes = await Promise.allSettled(Array.from({ length: 30 }, () => client.ask(oneQuestion)));
  await client.close();
  for (const { reason } of outcomes) if (reason) expect(reason.message).toContain('usdPerMonth');
  return outcomes.filter(({ status }) => status === 'fulfilled').length;
}

async function longLog(release: string, kind: (typeof SQL_KINDS)[number], context: TestContext, rows = OLD_ROWS) {
  const database = await emptyDatabase(kind, context);
  const stored = join(ROOT, `interop/release-${release}/stored`);
  if (kind === 'sqlite') cpSync(join(stored, 'sqlite.db'), database.address.replace('sqlite:', ''));
  else await database.execute(readFileSync(join(stored, 'postgres.sql'), 'utf8'));
  await database.execute(rows);
  const rowsLeft = async () =>
    Number((await database.select('SELECT count(*) AS n FROM decisions_log WHERE purpose IS NULL'))[0].n);
  return { ...database, rowsLeft, env: { DECISIONS_STORE: database.address, DECISIONS_ORG: 'old' } };
}

describe.each(SQL_KINDS.flatMap((kind) => ['0.1.0', '0.2.0'].map((release) => ({ kind, release }))))(
  'a long $kind log of $release',
  ({ kind, release }) => {
    test('gives whole figures to six processes that migrate it at once, and shuts out that release', async (context) => {
      const { address, env, execute, select, rowsLeft } = await longLog(release, kind, context);
      const script = `${IMPORT} await Decisions.credits.add(1); ${COUNT}`;
      const runs = await Promise.all(Array.from({ length: 6 }, () => runScript(script, { env })));
      expect(runs).toEqual(Array(6).fill({ code: 0, stdout: `${ROWS}\n`, stderr: '' }));
      expect([await rowsLeft(), await open(address).credits.balance()]).toEqual([0, 6]);
      expect(await open(address).logs.answers({ decisionName: 'spam' })).toMatchObject([{ calls: ROWS }]);

      expect(await open(address).logs.usage({ by: 'decision' })).toMatchObject(INVOICE);
      expect([await answersUnder(6.05, address), await open(address).logs.completeSince()]).toEqual([5, undefined]);

      // Both releases refuse to open any version above 1.
      expect((await select('SELECT version FROM decisions_schema'))[0].version).toBeGreaterThan(1);
      await expect(execute(OLD_CHARGE)).rejects.toThrow('cached');
    });

    test('bills calls and lets commands end before it is up to date, and goes on after a kill', async (context) => {
      const { address, env, rowsLeft } = await longLog(release, kind, context);
      const call = `import { createDecisions } from '@decisions/sdk'; import { scripted } from '@decisions/sdk/testing';
        const client = createDecisions({ providers: [{ ...scripted(), price: { actions: 0.25 } }] });
        await client.credits.add(1);
        await client.ask(${JSON.stringify(oneQuestion)});
        console.log(await client.credits.balance());`;
      expect(await runScript(call, { env })).toEqual({ code: 0, stdout: '0.75\n', stderr: '' });
      const afterCall = await rowsLeft();

      const args = ['--input-type=module', '--eval', IMPORT + COUNT];
      const { child, finished } = startNode(args, { cwd: join(ROOT, 'apps/example'), env });
      await vi.waitUntil(async () => (await rowsLeft()) < afterCall, WAIT);
      child.kill('SIGKILL');
      await finished;
      expect(await rowsLeft()).toBeGreaterThan(0);

      await open(address).credits.balance();
      await expect.poll(rowsLeft, { ...WAIT, interval: 100 }).toBe(0);
      expect(await open(address).logs.usage(ONLY_OLD)).toMatchObject([{ calls: ROWS }]);
    });
  },
);

test.for(SQL_KINDS)(
  '%s totals are filled once, through kills and with capped calls meanwhile',
  async (kind, context) => {
    const { address, env, select } = await longLog('0.2.0', kind, context);
    expect(await answersUnder(6.05, address)).toBe(5);
    const counted = async () =>
      Number(
        (await select("SELECT sum(calls) AS n FROM decisions_totals WHERE decision_name = 'spam' AND org = 'old'"))[0]
          .n,
      );
    const atFirst = await counted();

    const args = ['--input-type=module', '--eval', IMPORT + COUNT];
    const { child, finished } = startNode(args, { cwd: join(ROOT, 'apps/example'), env });
    await vi.waitUntil(async () => (await counted()) > atFirst, { ...WAIT, interval: 1 });
    child.kill('SIGKILL');
    await finished;
    expect(await counted()).toBeLessThan(ROWS);

    const [answers, invoice] = await Promise.all([
      answersUnder(6.1, address),
      open(address).logs.usage({ by: 'decision' }),
    ]);
    expect([answers, invoice, await answersUnder(6.15, address)]).toMatchObject([5, INVOICE, 5]);
    expect(await open(address).for({ agent: 'new' }).logs.usage({ by: 'decision' })).toMatchObject([
      { calls: 90, costUsd: 0.15 },
    ]);
  },
);

describe.each(SQL_KINDS)('a %s log of 0.2.0', (kind) => {
  const NUMBER = 'CAST(substr(decision_id, 5) AS integer)';
  const OLD = "org = 'old'";
  test.for([
    ['that was pruned says until when', `${NUMBER} % 10 = 0`, `${NUMBER} <= 1000 AND in_labelled IS NULL`, 1001],
    ['of which only labels are left says so', `${NUMBER} % 10 = 0`, 'in_labelled IS NULL', ROWS + 1],
    ['whose first calls were all labelled has lost nothing', `${NUMBER} <= 1000`, '1 = 0', undefined],
    ['with gaps only after those has lost nothing', `${NUMBER} <= 1000`, `${NUMBER} IN (2000, 3000)`, undefined],
  ])('%s', async ([, labelled, deleted, offsetMs], context) => {
    const { address, execute } = await longLog('0.2.0', kind, context);
    await execute(`UPDATE decisions_log SET purpose = 'live', at_ms = at_ms + ${NUMBER},
        in_labelled = CASE WHEN ${labelled} THEN 1 END WHERE ${OLD};
      DELETE FROM decisions_log WHERE CASE WHEN ${OLD} THEN ${deleted} END`);
    expect(await open(address).logs.completeSince()).toEqual(offsetMs && new Date(AT_MS + offsetMs));
  });
});

test.for(SQL_KINDS)("a %s log of 0.2.0 tells a gate's verdicts apart", async (kind, context) => {
  const { address } = await longLog('0.2.0', kind, context, 'SELECT 1');
  const { logs } = open(address).for({ org: 'synthetic', agent: 'other' });
  const totals = await logs.answers({ decisionName: 'tool-call', withGate: true });
  const kinds = totals.flatMap(({ gate, calls }) => (gate ? Array(calls).fill(gate) : []));
  const { rows } = await logs.list({ decisionName: 'tool-call' });
  expect(kinds.toSorted()).toEqual(
    rows.flatMap(({ gate, error }) => (gate && error ? 'failed' : (gate?.verdict ?? []))).toSorted(),
  );
  expect(new Set(kinds).size).toBe(4);
});

test.for(SQL_KINDS)('a damaged row does not hold up the rest of a %s log', async (kind, context) => {
  const { address, execute } = await longLog('0.1.0', kind, context);
  await execute(`UPDATE decisions_log SET body = '' WHERE decision_id = 'old_${ROWS}'`);
  expect(await open(address).logs.usage(ONLY_OLD)).toMatchObject([{ calls: ROWS - 1 }]);
});

test('a role that may only bill is billed and capped, and gets no figure until the log is up to date', async (context) => {
  const username = `app_${crypto.randomUUID().replaceAll('-', '')}`;
  const server = await emptyDatabase('postgres', context);
  await server.execute(`CREATE ROLE ${username} LOGIN PASSWORD 'secret'`);
  onTestFinished(() => server.execute(`DROP ROLE ${username}`));
  const { address, execute } = await longLog('0.2.0', 'postgres', context);
  await execute(`GRANT SELECT ON decisions_schema TO ${username}; GRANT SELECT, INSERT ON decisions_log TO ${username};
    GRANT SELECT, INSERT, UPDATE ON decisions_accounts TO ${username}`);
  const owner = open(address);
  await owner.credits.add(1);
  await owner.close();

  const appAddress = Object.assign(new URL(address), { username, password: 'secret' }).href;
  expect(await answersUnder(6.05, appAddress)).toBe(5);
  const app = open(appAddress);
  expect(await failure(app.logs.usage(ONLY_OLD))).toMatchObject({
    code: 'decision_disabled',
    message: expect.stringContaining('decisions usage --store URL'),
  });
  await app.ask(oneQuestion);
  expect(await app.credits.balance()).toBe(0.998);
  await owner.logs.usage();
  expect(await app.logs.usage(ONLY_OLD)).toMatchObject([{ calls: ROWS }]);
  expect(await answersUnder(6.1, appAddress)).toBe(5);
});
