import { inspect } from 'node:util';
import { memoryStore } from '@decisions/router';
import { describe, expect, test, vi } from 'vitest';
import { answers, cast, delay, fails, outcomeOf, traffic, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { oneQuestion, questions } from '../../../../tooling/kit/fixtures';

useFakeClock();

const person = { subject: 'user-7', metadata: { ticket: 'T-1041' }, logState: 'full', state: 'a private diagnosis' };
const PRIVATE = /user-7|T-1041|diagnosis/;
const rowsOf = async (client, query = {}) => (await client.logs.list({ allAgents: true, ...query })).rows;

describe('tags', () => {
  test('reach the row of any kind of call, and neither a provider nor the cache key', async () => {
    const { client, ask, actors } = cast({ a: answers() });
    const cache = { ttlSeconds: 60 };
    const first = await ask({ subject: 'user-7', metadata: { ticket: 'T-1041' }, name: 'spam', cache });
    await ask({ subject: 'user-8', purpose: 'evaluation', cache });
    await outcomeOf(client.ask(new Map(), questions.refund, { subject: 'user-9', name: 'bad' }));
    await outcomeOf(client.run('absent', 'text', { subject: 'user-10' }));
    expect(first.decisionName).toBe('spam');
    expect((await rowsOf(client)).toReversed()).toMatchObject([
      { subject: 'user-7', metadata: { ticket: 'T-1041' }, decisionName: 'spam', purpose: 'live' },
      { subject: 'user-8', purpose: 'evaluation', cached: true, cachedFrom: first.decisionId },
      { subject: 'user-9', decisionName: 'bad', error: { code: 'decision_invalid' } },
      { subject: 'user-10', error: { code: 'decision_not_found' } },
    ]);
    expect(inspect(actors.a.requests, { depth: null })).not.toMatch(PRIVATE);
  });

  test('a call that joins a request in flight names the row that paid', async () => {
    const { client } = cast({ a: answers(100) });
    const [first] = await traffic({ count: 2, gapMs: 10 }, () =>
      client.ask({ ...oneQuestion, cache: { ttlSeconds: 1 } }),
    );
    expect((await rowsOf(client)).flatMap(({ cachedFrom }) => cachedFrom ?? [])).toEqual([first.decisionId]);
  });

  test("a row's wording is the digest that calibrations hold", async () => {
    const { client, ask } = cast({ a: answers() });
    await ask();
    const json = new TextEncoder().encode('{"type":"odds","instructions":"Is it so?"}');
    const digest = Buffer.from(await crypto.subtle.digest('SHA-256', json)).toString('hex');
    expect((await rowsOf(client))[0].wording).toEqual({ yes: digest.slice(0, 16) });
  });

  const long = (length: number) => 'x'.repeat(length);
  const choice = (options) => ({ questions: { q: { type: 'choice', instructions: 'Which?', options } } });
  test.each([
    [{ subject: '' }, 'subject must not be empty'],
    [{ subject: long(201) }, 'subject must have at most 200 characters'],
    [{ subject: 7 }, 'subject must be of type string'],
    [{ name: 'a\nb' }, 'name must not hold control characters'],
    [{ purpose: 'shadow' }, 'purpose must be "live" or "evaluation"'],
    [{ metadata: { a: 1 } }, 'metadata.a must be of type string'],
    [{ metadata: { a: long(513) } }, 'metadata.a must have at most 512 characters'],
    [{ metadata: { [long(65)]: '' } }, 'metadata must have keys of at most 64 characters'],
    [{ metadata: { ...Array(17).fill('') } }, 'metadata must have at most 16 keys'],
    [choice({ [long(1e6)]: null, b: null }), 'at most 250,000 characters in its label, not 1,000,000'],
    [choice({ a: long(2e7), b: null }), 'options.a must have at most 1,048,576 characters in its description'],
    [choice({ ...Array(11).fill(long(1e6)) }), 'questions must have at most 10,485,760 characters in all'],
    [{ questions: { [long(1e6)]: questions.refund } }, 'characters in its id'],
    [{ questions: { q: { ...questions.refund, criteria: { no: long(2e6) } } } }, 'criteria.no must have at most'],
    [{ questions: { q: { ...questions.mood, levels: ['a', long(1e6)] } } }, 'levels[1] must have at most'],
  ])('a bad or oversized value is refused, and leaves a small row (%#)', async (fields, message) => {
    const { client, ask } = cast({ a: answers() });
    expect(await ask(fields)).toMatchObject({ code: 'decision_invalid', message: expect.stringContaining(message) });
    expect(JSON.stringify(await rowsOf(client)).length).toBeLessThan(1000);
  });
});

test('filters are exact, page by page', async () => {
  const { client, ask } = cast({ a: answers() });
  const ids = [];
  for (let count = 0; count < 30; count++) ids.push((await ask({ subject: `user-${count % 10}` })).decisionId);
  const first = await client.logs.list({ subject: 'user-3', limit: 2 });
  const second = await client.logs.list({ subject: 'user-3', limit: 2, cursor: first.next });
  expect([...first.rows, ...second.rows].map(({ decisionId }) => decisionId)).toEqual([ids[23], ids[13], ids[3]]);
  expect(second.next).toBeUndefined();
  for (const filter of [{ purpose: 'shadow' }, { model: 'm' }, { decisionVersion: 1 }]) {
    expect(await rowsOf(client, filter)).toEqual([]);
  }

  const following = client.logs.follow({ subject: 'user-3', limit: 1 })[Symbol.asyncIterator]();
  expect((await following.next()).value.decisionId).toBe(ids[23]);
  await ask({ subject: 'user-4' });
  const { decisionId } = await ask({ subject: 'user-3' });
  expect((await outcomeOf(following.next())).value.decisionId).toBe(decisionId);
});

test('usage by decision adds up over days and providers', async () => {
  const { client, ask } = cast({ a: answers(), b: answers() });
  await ask({ name: 'spam' });
  await vi.advanceTimersByTimeAsync(86_400_000);
  await ask({ name: 'spam', provider: 'b' });
  await ask({ purpose: 'evaluation' });
  const figures = { agent: 'default', cached: 0, failed: 0, inputTokens: 0 };
  expect(await client.logs.usage({ by: 'decision' })).toStrictEqual([
    { ...figures, calls: 1, actions: 0.002 },
    { ...figures, decisionName: 'spam', calls: 2, actions: 0.004 },
  ]);
  expect((await client.logs.usage({ purpose: 'live' })).map(({ provider }) => provider)).toEqual(['a', 'b']);
});

describe('erase', () => {
  test('takes one person out of every agent of the org, and leaves the bill, other people and other orgs', async () => {
    const { client, ask } = cast({ a: [answers(), fails(), answers()] });
    await client.credits.add(1);
    await ask(person);
    await ask(person);
    await ask({ subject: 'user-8' });
    for (const scope of [{ agent: 'other' }, { org: 'other' }])
      await client.for(scope).ask({ ...oneQuestion, ...person });
    const usage = await client.logs.usage({ allAgents: true });

    expect([await client.logs.erase({ subject: 'user-7' }), await client.logs.erase({ subject: 'user-7' })]).toEqual([
      3, 0,
    ]);
    const rows = await rowsOf(client);
    expect(JSON.stringify(rows)).not.toMatch(PRIVATE);
    expect(rows.filter(({ answers }) => answers)).toMatchObject([{ subject: 'user-8' }]);
    expect([await client.logs.usage({ allAgents: true }), await client.credits.balance()]).toEqual([usage, 0.994]);
    expect(await client.logs.erase({ everything: true })).toBe(1);
    expect(await rowsOf(client.for({ org: 'other' }))).toMatchObject([{ subject: 'user-7' }]);
  });

  test.each([
    undefined,
    {},
    { subject: undefined },
    { subject: '' },
    { subject: null },
    { everything: false },
    { subject: undefined, everything: true },
    { subject: 'user-7', everything: true },
  ])('%j erases nothing', async (target) => {
    const { client, ask } = cast({ a: answers() });
    await ask(person);
    await expect(client.logs.erase(target)).rejects.toMatchObject({ code: 'decision_invalid' });
    expect(await rowsOf(client)).toMatchObject([{ subject: 'user-7' }]);
  });

  test('reaches rows that are being written, rows that are pending, and calls in flight', async () => {
    const store = memoryStore();
    const record = (entries) => delay(1000).then(() => store.record(entries));
    const { client } = cast({ a: [answers(), answers(), answers(2500)] }, { store: { ...store, record } });
    await client.credits.add(1);
    const erased = delay(100).then(() => client.logs.erase({ subject: 'user-7' }));
    await traffic({ count: 3, gapMs: 10 }, () => client.ask({ ...oneQuestion, ...person }));
    expect(await erased).toBe(2);
    expect(JSON.stringify(await rowsOf(client))).not.toMatch(PRIVATE);
    expect(await client.credits.balance()).toBe(0.994);
  });
});

describe('definitionsFrom', () => {
  const spam = (description: string) => ({ name: 'spam', description, questions: oneQuestion.questions });
  async function setUp(store = memoryStore()) {
    const definitionsFrom = { org: 'platform', agent: 'main' };
    const { client } = cast({ a: answers() }, { store, definitionsFrom, onError() {} });
    const owner = client.for(definitionsFrom);
    for (const description of ['one', 'two']) await owner.definitions.push(spam(description));
    await owner.definitions.publish('spam', 2);
    return { owner, tenant: client.for({ org: 'acme' }) };
  }

  test('one publish or rollback reaches a tenant, who pays and has the rows', async () => {
    const { owner, tenant } = await setUp();
    await tenant.credits.add(1);
    expect((await tenant.run('spam', 'text')).decisionVersion).toBe(2);
    await owner.definitions.publish('spam', 1);
    expect((await tenant.run('spam', 'text')).decisionVersion).toBe(1);
    expect(await tenant.definitions.get('spam')).toMatchObject({ version: 1, from: { org: 'platform' } });
    expect([await tenant.credits.balance(), await rowsOf(owner)]).toEqual([0.996, []]);
    expect(await rowsOf(tenant)).toMatchObject([{ sharedDefinition: true }, { sharedDefinition: true }]);
    await expect(tenant.definitions.publish('spam', 2)).rejects.toMatchObject({ code: 'decision_not_found' });
    await expect(tenant.run('other', 'text')).rejects.toThrow('which definitionsFrom names');
  });

  test("a tenant's own takes over once it is published, and never mixes with the owner's", async () => {
    const { owner, tenant } = await setUp();
    await owner.definitions.publish('spam', 1);
    await tenant.definitions.push(spam('own'));
    await tenant.run('spam', 'text');
    await tenant.batch('spam', ['text']).next();
    await tenant.run('spam', 'text', { version: 1 });
    await tenant.definitions.publish('spam', 1);
    await tenant.run('spam', 'text');
    expect((await rowsOf(tenant)).map((row) => row.sharedDefinition)).toEqual([undefined, undefined, true, true]);
    await expect(tenant.run('spam', 'text', { version: 2 })).rejects.toMatchObject({ code: 'decision_not_found' });
  });

  test('costs no read for each call, and lasts through an outage', async () => {
    const store = memoryStore();
    const reads = vi.spyOn(store, 'readDefinition');
    const { tenant } = await setUp(store);
    reads.mockClear();
    for (const _ of [1, 2, 3]) await tenant.run('spam', 'text');
    expect(reads).toHaveBeenCalledTimes(2);
    reads.mockRejectedValue(new Error('Down'));
    await vi.advanceTimersByTimeAsync(5000);
    expect((await tenant.run('spam', 'text')).decisionVersion).toBe(2);
  });
});

test('an erasure reaches a row that the store committed while it seemed to fail', async () => {
  const store = memoryStore();
  let isCutOff = true;
  const record = (entries) =>
    store.record(entries).then((balances) => (isCutOff ? Promise.reject(new Error('Lost')) : balances));
  const blind = { ...store, record, readLog: async () => [] };
  const { client, ask } = cast({ a: answers() }, { store: blind, onError() {} });
  await ask(person);
  expect((await outcomeOf(client.logs.erase({ subject: 'user-7' }))).message).toContain('not finished');
  isCutOff = false;
  await outcomeOf(client.logs.erase({ subject: 'user-7' }));
  expect(await store.readLog({ org: 'default' }, { limit: 5 })).toMatchObject([{ row: { erased: true } }]);
});

test('a call with a wrong option keeps its subject, so an erasure finds its row', async () => {
  const { client, ask } = cast({ a: answers() });
  const options = { subject: 'user-7', metadata: { 'T-1041': 5 } };
  await ask(options);
  await outcomeOf(client.ask('text', questions.refund, options));
  await outcomeOf(client.run('absent', 'text', options));
  expect(await client.logs.erase({ subject: 'user-7' })).toBe(3);
  expect(JSON.stringify(await rowsOf(client))).not.toMatch(PRIVATE);
});
