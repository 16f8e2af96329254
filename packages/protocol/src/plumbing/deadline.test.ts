import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { withDeadline } from './deadline';
import { QueueClock } from './queue-clock';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a deadline gives back at most twice its length, however often the work queues', async () => {
  const queue = new QueueClock();
  // Each wait ends just before the deadline would, and the next starts just after.
  for (const [fromMs, toMs] of [
    [0, 1990],
    [2010, 2980],
    [3000, 3950],
  ]) {
    setTimeout(() => setTimeout(queue.start(), toMs - fromMs), fromMs);
  }
  const onEnd = vi.fn();
  const deadline = { provider: 'a', timeoutMs: 1000, queue, isProviderAnswering: () => true };
  withDeadline(deadline, () => new Promise(() => {})).catch(onEnd);
  await vi.advanceTimersByTimeAsync(2900);
  expect(onEnd).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(110);
  expect(onEnd).toHaveBeenCalledOnce();
});
