import type { FailureReason } from '@decisions/protocol';
import { addContext, sleep } from '@decisions/protocol/internal';
import { type Attempt, type Failed, mayPass, wasSkipped } from '../call/attempt';
import type { Hold } from '../ledger/purse';
import type { Call } from '../request/call';
import type { Target } from '../routing/route';
import { Lane } from './lane';
import { spaceEvenly, type WaitInLine } from './spacing';

/** How long a batch waits for a provider that limits its rate, or that says when to come back. */
const ASKED_PATIENCE_MS = 900_000;
const OUTAGE_PATIENCE_MS = 120_000;
/** A provider that has not answered once is more likely a wrong address than an outage. */
const FIRST_CONTACT_PATIENCE_MS = 15_000;
/** How long a failed row stands by, for other rows to show whose fault it was. */
const VERDICT_MS = 500;
/** A row that fails again after this many recoveries is itself the cause. */
const MAX_OUTAGES_PER_ROW = 3;

/** How often a row that fails alone is repeated because the provider said when to come back. */
const MAX_LONE_REPEATS = 5;

/** A pause in a batch's requests to one provider. */
export interface BatchWait<Id extends string = string> {
  readonly provider: Id;
  readonly waitMs: number;
  readonly reason: FailureReason;
  /** The failure that caused it. */
  readonly message: string;
}

/** Leave to send one request. */
export interface Turn {
  readonly waitedMs: number;
  /** Ends the turn. An attempt that met a rate limit comes back marked with what the batch will do. */
  settle(attempt: Attempt): Attempt;
}

/** How often a row has been repeated, which shows in the end whether the fault is its own. */
interface Repeats {
  /** Without other rows failing beside it. */
  alone: number;
  /** An outage is a new one if any row was answered since the row last waited. */
  outages: number;
  answersAtLastWait: number | undefined;
}

/** Decides when a batch's requests go, and which failures it waits out. */
export class Pacer {
  readonly #lanes = new Map<string, Lane>();
  readonly #waitInLine: WaitInLine | undefined;
  readonly #onWait: (wait: BatchWait) => void;
  readonly #repeats = new WeakMap<Call, Repeats>();

  constructor(requestsPerSecond: number | undefined, onWait: (wait: BatchWait) => void) {
    this.#waitInLine = requestsPerSecond ? spaceEvenly(requestsPerSecond) : undefined;
    this.#onWait = onWait;
  }

  /** Waits until the row's request may go, or the signal aborts. */
  async takeTurn(row: Call, target: Target, signal: AbortSignal | undefined): Promise<Turn> {
    const lane = this.#laneOf(target);
    const startedMs = performance.now();
    const place = lane.isOff ? undefined : await this.#waitForPlace(lane, signal);
    const serial = lane.nextSerial();
    return {
      waitedMs: performance.now() - startedMs,
      settle: (attempt) => {
        const settled = this.#learn(lane, serial, row, attempt);
        place?.release();
        return settled;
      },
    };
  }

  /**
   * For a row with no provider left. If one of its failures is a fault of the run that may pass, this pauses that
   * provider and returns the failure, to be repeated. `undefined` means that the row fails.
   */
  async waitOut(row: Call, failures: readonly Failed[]): Promise<Failed | undefined> {
    const passing = failures.filter((failure) => mayPass(failure) && !failure.batchWill);
    const isRunFault = ({ error, target }: Failed): boolean =>
      Boolean(error.retryAfterMs) || this.#laneOf(target).wasInOutage(row);
    if (passing.length > 0 && !passing.some(isRunFault)) await sleep(VERDICT_MS, row.signal);

    return passing.filter(isRunFault).find((failure) => {
      const lane = this.#laneOf(failure.target);
      const unaskedMs = lane.answers > 0 ? OUTAGE_PATIENCE_MS : FIRST_CONTACT_PATIENCE_MS;
      const patienceMs = failure.error.retryAfterMs ? ASKED_PATIENCE_MS : unaskedMs;
      return this.#countRepeat(row, lane) && this.#pause(lane, failure, patienceMs);
    });
  }

  async #waitForPlace(lane: Lane, signal: AbortSignal | undefined): Promise<Hold | undefined> {
    const pauseLeftMs = (): number => lane.pausedUntilMs - performance.now();
    while (!signal?.aborted) {
      // Outside the line, so that one provider's pause does not hold up requests to another.
      if (pauseLeftMs() > 0) await sleep(Math.ceil(pauseLeftMs()), signal);
      const place = await lane.window.enter(signal);
      if (pauseLeftMs() <= 0) await this.#waitInLine?.(signal);
      if (pauseLeftMs() <= 0) return place;
      place?.release();
    }
    return undefined;
  }

  #learn(lane: Lane, serial: number, row: Call, attempt: Attempt): Attempt {
    lane.isOff = wasSkipped(attempt, 'disabled');
    if (attempt.outcome === 'answered') lane.answered(serial);
    if (attempt.outcome !== 'failed' || !mayPass(attempt)) return attempt;
    if (attempt.error.reason !== 'rate_limited') {
      lane.failed(serial, row);
      return attempt;
    }
    lane.window.shrink();
    if (this.#pause(lane, attempt, ASKED_PATIENCE_MS)) return { ...attempt, batchWill: 'wait' };
    const message = `${attempt.error.message} The batch waits out a rate limit for at most 15 minutes.`;
    return { ...attempt, error: addContext(attempt.error, { message }), batchWill: 'give_up' };
  }

  /** False if patience has run out. */
  #pause(lane: Lane, { target, error }: Failed, patienceMs: number): boolean {
    const waitMs = lane.pause(error.retryAfterMs, patienceMs);
    const { reason = 'provider_error', message } = error;
    if (waitMs) this.#onWait({ provider: target.provider.id, waitMs, reason, message });
    return waitMs !== undefined;
  }

  /** False once the row has been repeated too often for the fault to be the provider's. */
  #countRepeat(row: Call, lane: Lane): boolean {
    const repeats = this.#repeats.get(row) ?? { alone: 0, outages: 0, answersAtLastWait: undefined };
    this.#repeats.set(row, repeats);
    const answers = [...this.#lanes.values()].reduce((total, each) => total + each.answers, 0);
    if (answers !== repeats.answersAtLastWait) repeats.outages++;
    repeats.answersAtLastWait = answers;
    if (!lane.wasInOutage(row)) repeats.alone++;
    return repeats.outages <= MAX_OUTAGES_PER_ROW && repeats.alone <= MAX_LONE_REPEATS;
  }

  #laneOf({ provider: { id } }: Target): Lane {
    const lane = this.#lanes.get(id) ?? new Lane();
    this.#lanes.set(id, lane);
    return lane;
  }
}
