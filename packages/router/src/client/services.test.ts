import { createRouter, memoryStore } from '@decisions/router';
import { expect, test, vi } from 'vitest';
import {
  actor,
  answers,
  cast,
  delay,
  fails,
  outcomeOf,
  traffic,
  useFakeClock,
} from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

test("close waits for every tenant's calls, and releases the store only after their rows are written", async () => {
  const store = memoryStore();
  const events: string[] = [];
  const record = (entries) => {
    events.push(...entries.map(({ row }) => `row of ${row.org}`));
    return store.record(entries);
  };
  const { provider } = actor('mine', [answers(1000), fails('network', { afterMs: 2000 })]);
  const client = createRouter({
    providers: [provider],
    store: { ...store, record, close: async () => void events.push('closed') },
  });
  const calls = Promise.allSettled(['early', 'late'].map((org) => client.for({ org }).ask(oneQuestion)));
  await vi.advanceTimersByTimeAsync(10);

  await outcomeOf(client.close());
  expect(events).toEqual(['row of early', 'row of late', 'closed']);
  expect((await calls).map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
});

test('close rejects if rows cannot be written, and still releases the store', async () => {
  const close = vi.fn(async () => {});
  const store = { ...memoryStore(), record: () => Promise.reject(new Error('Down')), close };
  const { client, ask } = cast({ a: answers() }, { store, onError() {} });
  await ask();
  expect(await outcomeOf(client.close())).toMatchObject({ message: expect.stringContaining('not written: Down') });
  expect(close).toHaveBeenCalledOnce();
});

test('a store that lacks methods is refused at once, and they are named', () => {
  const { hold, amendLog, ...store } = memoryStore();
  expect(() => cast({ a: answers() }, { store })).toThrow(
    'options.store must be an object with the methods hold, amendLog.',
  );
});

test('close ends under traffic that never does, and leaves the store open for it', async () => {
  const store = memoryStore();
  const slowly = (method) => (input) => delay(20).then(() => store[method](input));
  const close = vi.fn(async () => {});
  const { client } = cast(
    { a: answers(300) },
    { store: { ...store, hold: slowly('hold'), record: slowly('record'), close } },
  );
  await client.credits.add(100);
  for (const description of ['one', 'two'])
    await client.definitions.push({ name: 'spam', description, questions: oneQuestion.questions });
  await client.definitions.publish('spam', 1);
  await client.definitions.shadow('spam', 2, { share: 0.1 });
  let [started, returned, mostOpen] = [0, 0, 0];
  await traffic({ count: 1000, gapMs: 10 }, async () => {
    mostOpen = Math.max(mostOpen, ++started - returned);
    await client.run('spam', 'text');
    await client.close();
    if (started < 1000) expect(close).not.toHaveBeenCalled();
    returned++;
  });
  expect([returned, mostOpen < 200, close.mock.calls.length > 0]).toEqual([1000, true, true]);
});
