import { createDecisions, memoryStore } from '@decisions/sdk';
import { storeAt } from '@decisions/sdk/internal';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../../tooling/kit/databases';
import { custom } from '../../../../tooling/kit/fixtures';

const questions = {
  about_ann: { type: 'choice', instructions: 'Where?', options: { '1 Ann Road': null, away: null } },
};
const PRIVATE = /ann/i;
const answered = { answers: { about_ann: { value: { type: 'choice', choice: '1 Ann Road' } } } };
const cached = { state: 'A letter', questions, cache: { ttlSeconds: 3600 } };
const TARGETS = [{ subject: 'u' }, { everything: true }];

function mapCache() {
  const entries = new Map();
  return { entries, get: async (key) => entries.get(key), set: async (key, value) => entries.set(key, value) };
}

describe.for(['memory', ...SQL_KINDS])('on %s', (kind) => {
  /** Makes clients that share only what is stored. */
  async function setUp(context) {
    const database = kind === 'memory' ? undefined : await emptyDatabase(kind, context);
    const memory = memoryStore();
    const clientOf = ({ decide = async () => answered, wrap = () => ({}), ...options } = {}) => {
      const store = database ? storeAt(database.address) : memory;
      const providers = [custom('a', decide)];
      const client = createDecisions({ providers, store: { ...store, ...wrap(store) }, onError() {}, ...options });
      onTestFinished(() => client.close());
      return client;
    };
    return { clientOf, database };
  }

  test.for(TARGETS)(
    'erasing %j makes a miss for every client, and other orgs keep their cache',
    async (target, context) => {
      const { clientOf, database } = await setUp(context);
      const clients = [clientOf(), clientOf({ agent: 'other' }), clientOf({ cache: mapCache() })];
      const neighbour = clientOf({ org: 'neighbour' });
      const hits = async () => {
        const found = [];
        for (const client of [...clients, neighbour])
          found.push((await client.ask({ ...cached, subject: 'u' })).cached);
        return found;
      };
      await hits();
      await clientOf().logs.erase(target);
      if (database)
        expect(await database.select("SELECT 1 FROM decisions_cache WHERE body LIKE '%Ann%'")).toHaveLength(1);
      expect(await hits()).toEqual([false, false, false, true]);
      expect(await hits()).toEqual([true, true, true, true]);
    },
  );

  test("an answer goes after its rows were pruned, or when another paid for it, and others' answers stay", async (context) => {
    const client = (await setUp(context)).clientOf();
    const isHit = async (state, subject) => (await client.ask({ ...cached, state, subject })).cached;
    await isHit('own', 'u');
    await isHit('shared', 'v');
    await isHit('shared', 'u');
    await isHit('other', 'v');
    await client.logs.prune({ until: new Date(Date.now() + 1000) });
    await client.logs.erase({ subject: 'u' });
    expect([await isHit('own'), await isHit('shared', 'u'), await isHit('other', 'v')]).toEqual([false, false, true]);
  });

  test('an answer is removed from a cache of your own, and is a miss while erasures cannot be read', async (context) => {
    const { clientOf } = await setUp(context);
    const cache = mapCache();
    const client = clientOf({ cache });
    await client.ask({ ...cached, subject: 'u' });
    const blind = clientOf({ cache, wrap: () => ({ readErased: () => Promise.reject(new Error('Down')) }) });
    expect((await blind.ask({ ...cached, subject: 'u' })).cached).toBe(false);
    await client.logs.erase({ subject: 'u' });
    expect(JSON.stringify([...cache.entries])).not.toMatch(PRIVATE);
  });

  test('no question id or label is left in a row that failed, was refused or had no probabilities', async (context) => {
    const replies = { failed: {}, refused: { answers: { about_ann: { value: { type: 'refused' } } } }, bare: answered };
    const client = (await setUp(context)).clientOf({ decide: async ({ state }) => replies[state] });
    for (const state of Object.keys(replies)) {
      await client.ask({ state, questions, subject: 'u', review: { auditRate: 1 } }).catch(() => {});
    }
    expect(await client.logs.erase({ subject: 'u' })).toBe(3);
    const { rows } = await client.logs.list();
    const whole = await Promise.all(rows.map(({ decisionId }) => client.reviews.get(decisionId)));
    expect(JSON.stringify(whole)).not.toMatch(PRIVATE);
  });

  test.for(TARGETS)("erasing %j reaches another client's call in flight", async (target, context) => {
    const { clientOf } = await setUp(context);
    let answer: (reply) => void;
    const busy = clientOf({
      decide: async () =>
        answer
          ? answered
          : new Promise((resolve) => {
              answer = resolve;
            }),
    });
    const call = busy.ask({ ...cached, subject: 'u' });
    await vi.waitUntil(() => answer, 5000);
    await clientOf().logs.erase(target);
    answer(answered);
    expect(await busy.reviews.get((await call).decisionId)).toMatchObject({ erased: true, actions: 0.002 });
    expect((await busy.ask(cached)).cached).toBe(false);
  });

  test('an erasure reaches the rows that another client could not write yet', async (context) => {
    const { clientOf } = await setUp(context);
    let isDown = true;
    const cutOff = clientOf({
      wrap: (store) => ({ record: (entries) => (isDown ? Promise.reject(new Error('Down')) : store.record(entries)) }),
    });
    for (const subject of ['u', 'v']) await cutOff.ask({ state: 'A letter', questions, subject });
    await clientOf().logs.erase({ subject: 'u' });
    await cutOff.ask({ state: 'A later letter', questions, subject: 'u' });
    isDown = false;
    await cutOff.close();
    expect((await cutOff.logs.list()).rows.map((row) => row.subject ?? row.erased)).toEqual(['u', 'v', true]);
  });
});
