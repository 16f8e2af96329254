import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

/** An open loop: each call starts when it is due, however many earlier ones still wait. It ends when the last has started. */
export async function openLoop<Result>(
  calls: number,
  offsetMsOf: (call: number) => number,
  start: (dueAt: number, call: number) => Promise<Result>,
): Promise<Promise<Result>[]> {
  const startedAt = performance.now();
  const pending: Promise<Result>[] = [];
  for (let call = 0; call < calls; call++) {
    const dueAt = startedAt + offsetMsOf(call);
    while (performance.now() < dueAt) await sleep(Math.max(Math.ceil(dueAt - performance.now()), 1));
    pending.push(start(dueAt, call));
  }
  return pending;
}

/** Calls at even gaps. With a rate of `Infinity`, all are due at once. */
export function steadily(perSecond: number): (call: number) => number {
  return (call) => (1000 * call) / perSecond;
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

export async function timeWithStalls<Result>(
  work: () => Promise<Result>,
): Promise<{ result: Result; elapsedMs: number; longestStallMs: number }> {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  // The monitor sees a stall only between two of its ticks.
  await sleep(5);
  const startedAt = performance.now();
  const result = await work();
  const elapsedMs = performance.now() - startedAt;
  await sleep(5);
  delays.disable();
  return { result, elapsedMs, longestStallMs: delays.max / 1e6 };
}
