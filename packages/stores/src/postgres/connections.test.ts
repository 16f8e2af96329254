import { setImmediate } from 'node:timers/promises';
import { createDecisions } from '@decisions/sdk';
import { postgres } from '@decisions/stores';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { emptyDatabase } from '../../../../tooling/kit/databases';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';
import { relayTo } from '../../../../tooling/kit/postgres-servers';

const providers = [custom('mine', async () => oddsReply())];
const holds = { holder: 'one', ttlMs: 1, requests: [{ org: 'other', keep: 0, want: 0 }] };
const fillPool = (store) => Promise.all(Array.from({ length: 30 }, () => store.hold(holds)));

test.for(['a URL', "a user's pool"])('after a failover, close writes every charge: %s', async (source, context) => {
  const { address, select } = await emptyDatabase('postgres', context);
  const relay = await relayTo(address);
  const pool = new pg.Pool({ connectionString: relay.address }).on('error', () => {});
  onTestFinished(() => pool.end());
  const store = postgres(source === 'a URL' ? relay.address : pool);
  const client = createDecisions({ providers, store, onError() {} });
  await client.credits.add(1);
  await client.ask(oneQuestion);
  await fillPool(store);
  expect(relay.counts.open).toBe(10);

  relay.failOver();
  await Promise.all(Array.from({ length: 60 }, () => client.ask(oneQuestion)));
  await client.close();
  expect(await select('SELECT balance::int FROM decisions_accounts')).toEqual([{ balance: 1e6 - 61 * 2000 }]);
  expect((await pool.query('SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
});

test('one timeout ends every wait on an old connection, so that close returns', async (context) => {
  const relay = await relayTo((await emptyDatabase('postgres', context)).address);
  const store = postgres(relay.address);
  await Promise.all([1, 2, 3, 4].map(() => store.balance('acme')));
  relay.failOver();
  const waits = Promise.allSettled([store.usage({ org: 'acme' }), store.cache.get('key')]);
  // Both must have been sent. Work that starts after close would open a new pool.
  await setImmediate();
  await store.close();
  expect((await waits).map(({ reason }) => reason.message)).toEqual(
    Array(2).fill('PostgreSQL did not reply within 3000 ms.'),
  );
});

test('the limit grows for a server that is only slow', async (context) => {
  const { address, execute } = await emptyDatabase('postgres', context);
  const store = postgres(address);
  onTestFinished(store.close);
  await store.addCredits({ org: 'acme', key: 'first', microActions: 10 });
  await execute(`
    CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(3.5); RETURN NULL; END';
    CREATE TRIGGER dawdle AFTER INSERT ON decisions_log EXECUTE FUNCTION dawdle()`);
  const row = { decisionId: 'one', at: new Date().toISOString(), org: 'acme', agent: 'a', cached: false };
  await expect(store.record([{ row, microActions: 3 }])).rejects.toThrow('did not reply');
  expect([...(await store.record([{ row, microActions: 3 }]))]).toEqual([['acme', 7]]);
});
