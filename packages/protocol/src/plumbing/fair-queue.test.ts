import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue';

test('lanes take turns, background goes last, and the longest lane gives way', () => {
  const [a, b] = [{}, {}];
  const queue = new FairQueue();
  queue.add('row', { lane: b, isBackground: true });
  for (const item of ['a1', 'a2', 'a3', 'a4']) queue.add(item, { lane: a });
  for (const item of ['b1', 'b2']) queue.add(item, { lane: b });
  expect([queue.delete('a2', { lane: a }), queue.delete('a2', { lane: a }), queue.size]).toEqual([true, false, 6]);
  expect(queue.mostExpendable).toBe('row');
  expect(Array.from({ length: 7 }, () => queue.shift())).toEqual(['a1', 'b1', 'a3', 'b2', 'a4', 'row', undefined]);
});
