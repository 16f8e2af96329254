import { memoryStore } from '@decisions/router';
import { expect, test } from 'vitest';

test('the memory store does not charge again for a row that it has evicted, however long ago', async () => {
  const store = memoryStore();
  await store.addCredits({ org: 'a', key: 'once', microActions: 1e6 });
  const entries = Array.from({ length: 15_000 }, (_, at) => ({
    row: {
      decisionId: `dec_${at}`,
      at: new Date(at).toISOString(),
      org: 'a',
      agent: 'a',
      actions: 1e-6,
      cached: false,
    },
    microActions: 1,
  }));
  await store.record(entries);
  const neverSeen = { ...entries[0], row: { ...entries[0].row, decisionId: 'dec_late' } };
  await store.record([...entries, neverSeen]);
  expect(await store.balance('a')).toBe(1e6 - 15_001);
});
