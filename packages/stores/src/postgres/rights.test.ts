// Real roles, with just the rights that the manual lists, on a store that release 0.2.0 wrote.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDecisions } from '@decisions/sdk';
import { postgres } from '@decisions/stores';
import { expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { emptyDatabase } from '../../../../tooling/kit/databases';
import { custom, failure, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';
import { connectTo } from '../../../../tooling/kit/postgres-servers';
import { ROOT } from '../../../../tooling/kit/run-node';

const BILLING = [
  'SELECT ON decisions_schema',
  'SELECT, INSERT, UPDATE ON decisions_accounts',
  'SELECT, INSERT ON decisions_log',
];
const WAIT = { timeout: 20_000, interval: 50 };

function open(store: string, options = {}) {
  const provider = { ...custom('mine', async () => oddsReply()), price: { actions: 0.25, costUsd: () => 0.01 } };
  const onError = vi.fn();
  const client = createDecisions({ providers: [provider], store, org: 'acme', onError, ...options });
  onTestFinished(client.close);
  return Object.assign(client, { onError });
}

async function oldStore(context: TestContext) {
  const username = `app_${crypto.randomUUID().replaceAll('-', '')}`;
  const server = await emptyDatabase('postgres', context);
  await server.execute(`CREATE ROLE ${username} LOGIN PASSWORD 'secret'`);
  onTestFinished(() => server.execute(`DROP ROLE ${username}`));
  const database = await emptyDatabase('postgres', context);
  await database.execute(readFileSync(join(ROOT, 'interop/release-0.2.0/stored/postgres.sql'), 'utf8'));
  return {
    ...database,
    username,
    owner: open(database.address),
    appAddress: Object.assign(new URL(database.address), { username, password: 'secret' }).href,
    grant: (rights: string[]) => database.execute(rights.map((each) => `GRANT ${each} TO ${username};`).join('')),
  };
}

test.for(['before', 'after'])(
  'a role that got the rights to bill %s the upgrade needs no more',
  async (when, context) => {
    const { owner, appAddress, grant } = await oldStore(context);
    if (when === 'before') await grant(BILLING);
    await owner.credits.add(1);
    if (when === 'after') await grant(BILLING);

    const entries = new Map();
    const cache = { get: async (key) => entries.get(key), set: async (key, value) => entries.set(key, value) };
    const app = open(appAddress, { policy: { usdPerMonth: 0.02 }, cache });
    const ask = () => app.ask({ ...oneQuestion, subject: 'ann', cache: { ttlSeconds: 60 } });
    expect([(await ask()).cached, (await ask()).cached]).toEqual([false, true]);
    await owner.logs.erase({ subject: 'ann' });
    expect((await ask()).cached).toBe(false);
    await expect(app.ask(oneQuestion)).rejects.toThrow('usdPerMonth');

    expect(await owner.logs.usage({ by: 'decision' })).toMatchObject([{ calls: 4, actions: 0.5, costUsd: 0.02 }]);
    expect([await app.credits.balance(), app.onError.mock.calls]).toEqual([0.5, []]);
  },
);

test('a label that such a role may not write fails alone, even on a row that had to wait', async (context) => {
  const { owner, appAddress, grant, execute } = await oldStore(context);
  await grant(BILLING);
  await owner.credits.add(1);
  await execute("ALTER TABLE decisions_log ADD CONSTRAINT outage CHECK (org <> 'acme')");
  const app = open(appAddress);
  const { decisionId } = await app.ask(oneQuestion);
  await app.reviews.label(decisionId, { yes: true });
  await execute('ALTER TABLE decisions_log DROP CONSTRAINT outage');

  const reports = () => app.onError.mock.calls.map(([error]) => error.message);
  await expect.poll(reports, WAIT).toContainEqual(expect.stringMatching(/label.*permission denied/is));
  await app.ask(oneQuestion);
  await app.ask(oneQuestion);
  expect(await owner.credits.balance()).toBe(0.25);
  expect((await owner.logs.list()).rows.map(({ labels }) => labels)).toEqual([undefined, undefined, undefined]);
  expect(await owner.logs.usage({ by: 'decision' })).toMatchObject([{ calls: 3, actions: 0.75 }]);
});

test('a role that could read, erase and prune the log still can', async (context) => {
  const { owner, appAddress, grant } = await oldStore(context);
  await grant(['SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public']);
  await owner.ask({ ...oneQuestion, subject: 'ann' });
  const app = open(appAddress);
  expect(await app.logs.erase({ subject: 'ann' })).toBe(1);
  expect(await app.logs.prune({ until: new Date(Date.now() + 1) })).toBe(1);
  expect(await app.logs.usage()).toMatchObject([{ calls: 1 }]);
  expect(await app.logs.completeSince()).toBeInstanceOf(Date);
});

test('a reader reads usage, and cannot change it', async (context) => {
  const { owner, appAddress, grant } = await oldStore(context);
  await grant(['SELECT ON decisions_schema, decisions_log']);
  await owner.ask(oneQuestion);
  expect(await open(appAddress).logs.usage()).toMatchObject([{ calls: 1 }]);
  await expect((await connectTo(appAddress)).query('UPDATE decisions_totals SET calls = 0')).rejects.toThrow(
    'permission',
  );
});

test('a role with no grant sees the marks of erasure, and nothing else', async (context) => {
  const { owner, username, select } = await oldStore(context);
  await owner.ask(oneQuestion);
  expect(
    await select(`
      SELECT relname AS name, privilege FROM pg_class, unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) AS privilege
      WHERE relname LIKE 'decisions%' AND relkind = 'r' AND has_table_privilege('${username}', oid, privilege)
      UNION ALL SELECT proname, 'EXECUTE' FROM pg_proc
      WHERE proname LIKE 'decisions%' AND has_function_privilege('${username}', oid, 'EXECUTE')`),
  ).toEqual([{ name: 'decisions_erasures', privilege: 'SELECT' }]);
});

test("what an administrator's upgrade adds belongs to the tables' owner, in their schema", async (context) => {
  const { address, appAddress, username, execute, select } = await oldStore(context);
  const tables = await select("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  await execute(`CREATE SCHEMA "Ledger" AUTHORIZATION ${username};
    ${tables.map(({ tablename }) => `ALTER TABLE ${tablename} OWNER TO ${username}; ALTER TABLE ${tablename} SET SCHEMA "Ledger";`).join('')}
    ALTER DATABASE ${new URL(address).pathname.slice(1)} SET search_path = public, "Ledger"`);
  await open(address).credits.add(1);

  const app = open(appAddress);
  await app.ask({ ...oneQuestion, subject: 'ann' });
  await app.logs.erase({ subject: 'ann' });
  expect(await app.logs.usage()).toMatchObject([{ calls: 1 }]);
  expect(
    await select(`SELECT schemaname AS schema, tableowner AS owner FROM pg_tables WHERE tablename LIKE 'decisions%'
      UNION SELECT 'Ledger', proowner::regrole::name FROM pg_proc WHERE proname LIKE 'decisions%'`),
  ).toEqual([{ schema: 'Ledger', owner: username }]);
});

test('nobody is answered while the trigger that keeps the totals is off', async (context) => {
  const { address, execute } = await emptyDatabase('postgres', context);
  const store = postgres(address);
  await store.balance('acme');
  await store.close();
  await execute('ALTER TABLE decisions_log DISABLE TRIGGER USER');
  expect(await failure(open(address).ask(oneQuestion))).toMatchObject({
    code: 'decision_disabled',
    message: expect.stringContaining('decisions_log_added'),
  });
});
