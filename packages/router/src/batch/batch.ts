import { DecisionError } from '@decisions/protocol';
import {
  actionsSchema,
  closedObject,
  functionSchema,
  nameSchema,
  onAbort,
  parseInput,
  untilAborted,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { latestAt, wasSkipped } from '../call/attempt';
import { decide } from '../call/path';
import type { CallRecord } from '../call/record';
import type { Scope } from '../client/scope';
import { OutOfCredits } from '../ledger/out-of-credits';
import { parseDefinition } from '../named/definition';
import { type FoundDefinition, findDefinition } from '../named/find-definition';
import { type RunOptions, runShape } from '../request/options';
import type { AnyResult } from '../result/result';
import { toError, toResult } from '../result/to-result';
import { StoreOff } from '../store/outage';
import { Budget } from './budget';
import { mapInOrder } from './in-order';
import { createPacer } from './pacer';

const DEFAULT_CONCURRENCY = 8;

/** One state's outcome. `index` is its position in the input, from 0. */
export type BatchItem<Result = AnyResult, State = unknown> = { readonly index: number; readonly state: State } & (
  | { readonly result: Result; readonly error?: undefined }
  | { readonly result?: undefined; readonly error: DecisionError }
);

export interface BatchOptions<Id extends string = string, Item = BatchItem> extends Omit<RunOptions<Id>, 'images'> {
  /** Calls at once, from 1 to 1,000. Default 8. */
  readonly concurrency?: number | undefined;
  /** Requests a second, evenly spaced. Cache hits do not count. Default: no limit. */
  readonly requestsPerSecond?: number | undefined;
  /** The most that the batch may be charged. Default: no limit. */
  readonly budgetActions?: number | undefined;
  /** Hears of each item as soon as it is finished, which can be before its turn. If it throws, the batch ends. */
  onItem?(item: Item): void;
}

const batchSchema = closedObject({
  ...runShape,
  concurrency: z.optional(z.int().check(z.gte(1), z.lte(1000))),
  requestsPerSecond: z.optional(z.number().check(z.gte(0.001))),
  budgetActions: z.optional(actionsSchema),
  onItem: z.optional(functionSchema),
});

export async function* batch(
  scope: Scope,
  decision: unknown,
  states: unknown,
  input: unknown = {},
): AsyncGenerator<BatchItem> {
  const {
    concurrency = DEFAULT_CONCURRENCY,
    requestsPerSecond,
    budgetActions,
    onItem,
    ...given
  } = parseInput(batchSchema, input, ['options']);
  if (typeof states !== 'object' || states === null || !(Symbol.iterator in states || Symbol.asyncIterator in states)) {
    throw new DecisionError('decision_invalid', 'states must be an array, or another iterable or async iterable.');
  }
  given.signal?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const unlisten = given.signal && onAbort(given.signal, (reason) => controller.abort(reason));
  try {
    const pinned = await untilAborted(pinDecision(scope, decision, given.version), signal);
    const options = { ...given, signal };
    const limits = {
      pacer: createPacer(requestsPerSecond),
      budget: budgetActions === undefined ? undefined : new Budget(budgetActions),
    };
    let fatal: DecisionError | undefined;

    const runOne = async (state: unknown, index: number): Promise<BatchItem> => {
      const record = await decide(scope, { form: 'decision', ...pinned, state, options }, limits);
      const { ending } = record.outcome;
      if (ending.kind === 'aborted') throw ending.reason;
      const item: BatchItem =
        ending.kind === 'answered'
          ? { index, state, result: toResult(record, ending) }
          : { index, state, error: toError(record, ending.error) };
      if (wouldFailEveryRow(record)) fatal ??= item.error;
      (onItem as BatchOptions['onItem'])?.(item);
      return item;
    };
    yield* mapInOrder(states as AsyncIterable<unknown>, runOne, {
      concurrency,
      signal,
      isOver: () => fatal !== undefined,
    });
    if (fatal) throw fatal;
  } finally {
    unlisten?.();
    controller.abort();
  }
}

/** Settles the decision once, so that a publish or an edit in mid-run cannot change it. */
async function pinDecision(
  scope: Scope,
  decision: unknown,
  version: number | undefined,
): Promise<{ decision: unknown; found?: FoundDefinition }> {
  if (typeof decision !== 'string') return { decision: parseDefinition(decision) };
  return { decision, found: await findDefinition(scope, parseInput(nameSchema, decision, ['name']), version) };
}

function wouldFailEveryRow({ outcome: { ending, attempts } }: CallRecord): boolean {
  if (ending.kind !== 'failed') return false;
  if (attempts.length === 0) return ending.error instanceof OutOfCredits || ending.error instanceof StoreOff;
  const first = attempts.find((attempt) => !wasSkipped(attempt, 'disabled'));
  if (!first || attempts.some((attempt) => wasSkipped(attempt, 'over_budget'))) return true;
  // While the first provider is not the one that limits, later rows can still be answered.
  const last = latestAt(first.target, attempts);
  return last?.outcome === 'failed' && last.batchWill === 'give_up';
}
