// A fake clock, and providers that act out answers and faults on it.
import { createHash } from 'node:crypto';
import {
  DecisionError,
  type DecisionErrorDetails,
  type DecisionProvider,
  type DecisionRequest,
  type FailureReason,
  type ProviderReply,
  type QueueTimer,
} from '@decisions/protocol';
import { createRouter, type DecisionClient, type RouterOptions } from '@decisions/router';
import { afterEach, beforeEach, vi } from 'vitest';
import { custom, oddsReply, oneQuestion } from './fixtures';

/** Numbers from 0 up to 1 that depend only on the seed (Mulberry32). */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Makes every test in the file or suite repeatable: time moves only when told to, and jitter is seeded. */
export function useFakeClock(): void {
  beforeEach(() => {
    vi.useFakeTimers();
    vi.spyOn(Math, 'random').mockImplementation(seededRandom(1));
    // The real one, which makes cache keys, runs on another thread and so ends at any fake time.
    vi.spyOn(crypto.subtle, 'digest').mockImplementation(
      async (_, data) =>
        new Uint8Array(
          createHash('sha256')
            .update(data as Uint8Array)
            .digest(),
        ).buffer,
    );
  });
  afterEach(() => {
    vi.useRealTimers();
    vi.restoreAllMocks();
  });
}

export function delay(ms: number): Promise<void> {
  return ms === 0 ? Promise.resolve() : new Promise((resolve) => setTimeout(resolve, ms));
}

/** Moves the clock until `work` ends, and no further. Returns its value, or what it threw. */
export async function outcomeOf<Result>(work: Promise<Result>): Promise<Result | DecisionError> {
  let hasEnded = false;
  const outcome = work
    .catch((error: DecisionError) => error)
    .finally(() => {
      hasEnded = true;
    });
  await vi.advanceTimersByTimeAsync(0);
  while (!hasEnded) {
    if (vi.getTimerCount() === 0) throw new Error('The work is stuck: no timer is left that could end it.');
    await vi.advanceTimersToNextTimerAsync();
    // Lets the promises that the last of those timers settled run to their end.
    await vi.advanceTimersByTimeAsync(0);
  }
  return outcome;
}

/** Starts `count` calls, `gapMs` apart, and returns how each one ended. */
export async function traffic<Result>(
  { count, gapMs }: { count: number; gapMs: number },
  call: (index: number) => Promise<Result>,
): Promise<(Result | DecisionError)[]> {
  const run = async (): Promise<(Result | DecisionError)[]> => {
    const calls: Promise<Result | DecisionError>[] = [];
    for (let index = 0; index < count; index++) {
      if (index > 0) await delay(gapMs);
      calls.push(call(index).catch((error: DecisionError) => error));
    }
    return Promise.all(calls);
  };
  return (await outcomeOf(run())) as (Result | DecisionError)[];
}

/** What a provider does with one request. */
export type Step = (request: DecisionRequest, signal: AbortSignal, queue?: QueueTimer) => Promise<ProviderReply>;

export function answers(afterMs = 0, odds?: number): Step {
  return () => delay(afterMs).then(() => oddsReply(odds));
}

export function throws(error: unknown, afterMs = 0): Step {
  return () => delay(afterMs).then(() => Promise.reject(error));
}

/** An outage. By default it is an HTTP 503. */
export function fails(
  reason: FailureReason = 'provider_error',
  { afterMs, ...details }: DecisionErrorDetails & { afterMs?: number } = {},
): Step {
  const usualStatus: Record<string, number> = { provider_error: 503, rate_limited: 429, auth: 401, quota: 402 };
  const all = { reason, upstreamStatus: usualStatus[reason], ...details };
  return throws(new DecisionError('decision_unavailable', `It failed (${reason}).`, all), afterMs);
}

export function rejects(afterMs = 0): Step {
  return throws(new DecisionError('decision_rejected', 'The input is too long.', { upstreamStatus: 400 }), afterMs);
}

export const hangs: Step = () => new Promise(() => {});

export interface Actor {
  readonly provider: DecisionProvider;
  readonly requests: { readonly atMs: number; readonly request: DecisionRequest; readonly signal: AbortSignal }[];
  /** Replaces the steps that are left. */
  will(...steps: Step[]): void;
}

/** A provider that takes one step for each request, and repeats the last. `atMs` counts from its creation. */
export function actor(id: string, steps: Step | Step[], fields: Partial<DecisionProvider> = {}): Actor {
  const createdMs = performance.now();
  const requests: Actor['requests'] = [];
  let left = [steps].flat();
  const decide: DecisionProvider['decide'] = (request, options) => {
    const signal = options.signal as AbortSignal;
    requests.push({ atMs: performance.now() - createdMs, request, signal });
    return ((left.length > 1 ? left.shift() : left[0]) as Step)(request, signal, options.queue);
  };
  return {
    provider: { ...custom(id, decide), ...fields },
    requests,
    will(...next) {
      left = next;
    },
  };
}

export interface Cast {
  readonly client: DecisionClient;
  readonly actors: Record<string, Actor>;
  /** Asks one question, and moves the clock until the call ends. */
  ask(options?: object): Promise<unknown>;
  /** When each provider was asked. */
  askedAt(): Record<string, number[]>;
}

/** A client over one actor for each entry of `scripts`, in order. */
export function cast(scripts: Record<string, Step | Step[]>, options: Partial<RouterOptions> = {}): Cast {
  const entries = Object.entries(scripts).map(([id, steps]) => [id, actor(id, steps)] as const);
  const client = createRouter({ providers: entries.map(([, { provider }]) => provider), ...options }) as DecisionClient;
  return {
    client,
    actors: Object.fromEntries(entries),
    ask: (call) => outcomeOf(client.ask({ ...oneQuestion, ...call })),
    askedAt: () => Object.fromEntries(entries.map(([id, { requests }]) => [id, requests.map(({ atMs }) => atMs)])),
  };
}

/** The attempts of a result, an error or a row, each as "provider outcome reason". */
export function story({ attempts }: { attempts: { provider: string; outcome: string; reason?: string }[] }): string[] {
  return attempts.map(({ provider, outcome, reason }) =>
    outcome === 'failed' || outcome === 'skipped' ? `${provider} ${outcome} ${reason}` : `${provider} ${outcome}`,
  );
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
