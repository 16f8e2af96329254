import { createRouter, memoryStore } from '@decisions/router';
import { expect, test, vi } from 'vitest';
import { actor, answers, fails, outcomeOf, useFakeClock } from '../../../../tooling/kit/fake-clock';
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
