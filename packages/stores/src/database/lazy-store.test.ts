import { createDecisions } from '@decisions/sdk';
import { sqlite } from '@decisions/stores';
import { expect, test, vi } from 'vitest';

const onLoad = vi.hoisted(() => vi.fn());
vi.mock('../sql/store', (original) => {
  onLoad();
  return original();
});

test('the SQL is loaded when a store is first used, and not before', async () => {
  await createDecisions({ store: 'memory' }).credits.balance();
  const store = sqlite(':memory:');
  await store.close();
  expect(onLoad).not.toHaveBeenCalled();
  expect(await store.balance('acme')).toBeUndefined();
  expect(onLoad).toHaveBeenCalledOnce();
});
