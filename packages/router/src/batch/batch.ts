import type { DecisionError } from '@decisions/protocol';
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
import { Budget } from '../billing/budget';
import type { Path } from '../call/path';
import { type CallInput, type DecisionInput, parseWanted, runsStored } from '../call/resolve';
import { checkFit } from '../definitions/check-fit';
import { findDefinition } from '../definitions/find-definition';
import type { AnyResult } from '../model/answer';
import { invalid } from '../model/faults';
import { chargeOf } from '../model/money';
import type { RunOptions } from '../model/options';
import type { CallRecord } from '../model/record';
import { toUsd } from '../model/stored/totals';
import { toError, toResult } from '../model/to-result';
import { checkQuestionLimits } from '../request/limits';
import { runShape, usdSchema } from '../request/options';
import { mapInOrder } from './in-order';
import { RowPace } from './row-pace';
import { spaceEvenly } from './spacing';
import { createStopRule, DEFAULT_MAX_FAILURES } from './stop-rule';
import type { BatchWait, Pacer } from './throttle';

const DEFAULT_CONCURRENCY = 8;
/** Each answer allows one more, so a wrong key is found before many requests have gone. */
const FIRST_CONCURRENCY = 64;
/** A batch leaves room for live calls while there has been one this lately. */
const LIVE_SPELL_MS = 60_000;

/** One state's outcome. `index` is its position in the input, from 0. */
export type BatchItem<Result = AnyResult, State = unknown> = {
  readonly index: number;
  readonly state: State;
  /** What the row counts for in a budget, even if it failed. `usd` includes estimates, and rejected replies that were billed. */
  readonly charge: { readonly actions: number; readonly usd: number };
} & (
  | { readonly result: Result; readonly error?: undefined }
  | { readonly result?: undefined; readonly error: DecisionError }
);

type SubjectOf<Item> = (
  state: Item extends { state: infer State } ? State : never,
  index: number,
) => string | undefined;

export interface BatchOptions<Id extends string = string, Item = BatchItem>
  extends Omit<RunOptions<Id>, 'images' | 'subject'> {
  /** The person that every row is about, or a function that gives each row's. If it throws, the batch ends. */
  readonly subject?: string | SubjectOf<Item> | undefined;
  /** Calls at once, from 1 to 1,000. Default 8. Past 64, it is reached as answers come in. */
  readonly concurrency?: number | undefined;
  /** Requests a second, evenly spaced. Cache hits do not count. Default: no limit. */
  readonly requestsPerSecond?: number | undefined;
  /** The most that the batch may be charged. Default: no limit. */
  readonly budgetActions?: number | undefined;
  /** The most that its providers may bill, as `costUsd` counts it. Default: no limit. */
  readonly budgetUsd?: number | undefined;
  /** The batch stops once providers have failed this many rows in a row. Default 25. A bad key or quota stops it by then at the latest. */
  readonly maxFailures?: number | undefined;
  /** Hears when the batch pauses for a rate limit or an outage. If it throws, the batch ends. */
  onWait?(wait: BatchWait<Id>): void;
  /** Hears of each item as soon as it is finished, which can be before its turn. If it throws, the batch ends. */
  onItem?(item: Item): void;
}

const batchSchema = closedObject({
  ...runShape,
  subject: z.optional(z.union([nameSchema, functionSchema], 'must be an id of up to 200 characters, or a function')),
  concurrency: z.optional(z.int().check(z.gte(1), z.lte(1000))),
  requestsPerSecond: z.optional(z.number().check(z.gte(0.001))),
  budgetActions: z.optional(actionsSchema),
  budgetUsd: z.optional(usdSchema),
  maxFailures: z.optional(
    z.union([z.int().check(z.gte(1)), z.literal(Infinity)], 'must be a whole number from 1, or Infinity'),
  ),
  onWait: z.optional(functionSchema),
  onItem: z.optional(functionSchema),
});

/** Makes one call down the client's path. */
type Decide = (input: CallInput, terms: Pick<Path, 'place' | 'pace' | 'budget'>) => Promise<CallRecord>;

export async function* batch(
  path: Pick<Path, 'definitions' | 'rules' | 'place' | 'breakers'>,
  decide: Decide,
  decision: unknown,
  states: unknown,
  input: unknown = {},
): AsyncGenerator<BatchItem> {
  const {
    concurrency = DEFAULT_CONCURRENCY,
    requestsPerSecond,
    budgetActions,
    budgetUsd,
    maxFailures = DEFAULT_MAX_FAILURES,
    onWait,
    onItem,
    subject,
    ...given
  } = parseInput(batchSchema, input, ['options']) as BatchOptions;
  if (typeof states !== 'object' || states === null || !(Symbol.iterator in states || Symbol.asyncIterator in states)) {
    throw invalid('states must be an array, or another iterable or async iterable.');
  }
  given.signal?.throwIfAborted();
  const controller = new AbortController();
  const { signal } = controller;
  const unlisten = given.signal && onAbort(given.signal, (reason) => controller.abort(reason));
  try {
    const pinned = await untilAborted(pinDecision(path, decision, given), signal);
    const subjectOf = typeof subject === 'function' ? subject : () => subject;
    const pacer: Pacer = {
      throttles: new Map(),
      waitInLine: requestsPerSecond ? spaceEvenly(() => requestsPerSecond) : undefined,
      hasLiveCalls: (target) => path.breakers.of(target).hasUnpacedCallsWithin(LIVE_SPELL_MS),
      onWait(wait) {
        try {
          onWait?.(wait);
        } catch (error) {
          controller.abort(error);
        }
      },
    };
    const place = { ...path.place, isBackground: true };
    const budget = (budgetActions ?? budgetUsd) === undefined ? undefined : new Budget(budgetActions, budgetUsd);
    const reasonToStop = createStopRule(maxFailures);
    let answered = 0;
    let fatal: DecisionError | undefined;

    const runOne = async (state: unknown, index: number): Promise<BatchItem> => {
      const options = { ...given, signal, deadlineMs: given.deadlineMs ?? Infinity, subject: subjectOf(state, index) };
      const pace = new RowPace(pacer);
      const record = await decide({ form: 'decision', ...pinned, state, options }, { place, pace, budget });
      const { ending } = record.outcome;
      if (ending.kind === 'aborted') throw ending.reason;
      const actions = ending.kind === 'answered' ? ending.actions : 0;
      const charge = { actions, usd: toUsd(chargeOf({ ...record.outcome, actions }).picoUsd) };
      const item: BatchItem =
        ending.kind === 'answered'
          ? { index, state, charge, result: toResult(record, ending) }
          : { index, state, charge, error: toError(record, ending.error) };
      if (item.result) answered++;
      fatal ??= reasonToStop(record, pace);
      onItem?.(item);
      return item;
    };
    yield* mapInOrder(states as AsyncIterable<unknown>, runOne, {
      concurrency,
      allowed: () => FIRST_CONCURRENCY + answered,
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
  { definitions, rules }: Pick<Path, 'definitions' | 'rules'>,
  input: unknown,
  options: RunOptions,
): Promise<Pick<DecisionInput, 'decision' | 'found'>> {
  const decision = parseWanted(input);
  const isName = typeof decision === 'string';
  if (!isName) checkQuestionLimits(decision.questions, rules.maxOptions);
  if (!runsStored(decision, options)) return { decision };
  const found = await findDefinition(definitions, isName ? decision : decision.name, options.version);
  if (!isName) checkFit(decision, found);
  return { decision, found };
}
