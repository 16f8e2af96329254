import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { QueueClock } from './queue-clock';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('waits that overlap count once, and so does a second stop', () => {
  const queue = new QueueClock();
  const stopFirst = queue.start();
  vi.advanceTimersByTime(100);
  const stopSecond = queue.start();
  vi.advanceTimersByTime(100);
  stopFirst();
  stopFirst();
  vi.advanceTimersByTime(100);
  expect([queue.waitedMs, queue.isWaiting]).toEqual([300, true]);
  stopSecond();
  vi.advanceTimersByTime(100);
  expect([queue.waitedMs, queue.isWaiting]).toEqual([300, false]);
});
