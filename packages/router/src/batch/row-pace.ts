import { sleep, sum } from '@decisions/protocol/internal';
import { nextStep, type Pace, type Plan, type Step } from '../attempts/next-step';
import {
  type Attempt,
  type Failed,
  isAnswered,
  isFailed,
  isFinal,
  isTemporary,
  latestOfEach,
  wasSkipped,
} from '../model/attempt';
import type { Target } from '../model/route';
import { type Pacer, Throttle } from './throttle';

/** How long a batch waits for a provider that limits its rate, or that says when to come back. */
const ASKED_PATIENCE_MS = 900_000;
const OUTAGE_PATIENCE_MS = 120_000;
/** A provider that has not answered once is more likely a wrong address than an outage. */
const FIRST_CONTACT_PATIENCE_MS = 15_000;
/** How long a failed row waits for other rows to show whether the provider is down. */
const OUTAGE_CHECK_MS = 500;
/** A row that fails again after this many recoveries is itself the cause. */
const MAX_OUTAGES = 3;
/** How often a row that fails alone is repeated because the provider said when to come back. */
const MAX_LONE_REPEATS = 5;

/** The pace of one row: the usual steps, but it takes turns with the other rows and waits out rate limits and outages. */
export class RowPace implements Pace {
  /** A batch does not move its rows to a dearer provider. */
  readonly waitsOut = 'rate_limited';
  waitedMs = 0;
  /** The row's first provider has limited its rate for longer than a batch waits. */
  hasGivenUp = false;
  readonly #pacer: Pacer;
  /** Rate limits that are being waited out. They use up neither the fallback nor a retry. */
  readonly #postponed = new WeakSet<Attempt>();
  #running = 0;
  #loneRepeats = 0;
  #outages = 0;
  #answersAtLastWait: number | undefined;

  constructor(pacer: Pacer) {
    this.#pacer = pacer;
  }

  async takeTurn(target: Target, signal: AbortSignal | undefined): Promise<(attempt: Attempt) => void> {
    const throttle = this.#throttleOf(target);
    // A hedge waits while the first attempt runs, which costs the call nothing.
    const isHedge = this.#running++ > 0;
    const startedMs = performance.now();
    const place = throttle.isOff ? undefined : await throttle.waitForPlace(target, signal);
    if (!isHedge) this.waitedMs += performance.now() - startedMs;
    return (attempt) => {
      this.#running--;
      throttle.isOff = wasSkipped(attempt, 'disabled');
      if (isAnswered(attempt)) throttle.answered();
      if (isRateLimit(attempt) && throttle.pause(attempt, ASKED_PATIENCE_MS)) {
        this.#postponed.add(attempt);
        if (!isHedge) this.waitedMs += attempt.durationMs;
      }
      place?.release();
    };
  }

  async nextStep(plan: Plan, attempts: readonly Attempt[]): Promise<Step | undefined> {
    const { targets } = plan;
    const latest = latestOfEach(targets, attempts).filter((attempt) => !wasSkipped(attempt, 'disabled'));
    const [first] = latest;
    this.hasGivenUp = isRateLimit(first) && !this.#postponed.has(first);
    if (this.hasGivenUp || (first && isFinal(first))) return undefined;

    const counted = attempts.filter((attempt) => !this.#postponed.has(attempt));
    const postponed = latest.find((attempt) => this.#postponed.has(attempt));
    if (!postponed) return nextStep(plan, counted) ?? this.#waitOutOutage(plan, latest);
    const { target } = postponed;
    const place = targets.indexOf(target);
    // The providers ahead of it get their retries first.
    if (postponed !== first) return nextStep({ ...plan, targets: targets.slice(0, place) }, counted) ?? { target };
    const alternatives = latest.length > 1 ? [] : targets.slice(place + 1).filter(({ whyDisabled }) => !whyDisabled);
    return { target, alternatives };
  }

  #throttleOf({ provider: { id } }: Target): Throttle {
    const { throttles } = this.#pacer;
    if (!throttles.has(id)) throttles.set(id, new Throttle(this.#pacer));
    return throttles.get(id) as Throttle;
  }

  /** For a row with no provider left: if one of them is down for every row, this pauses it and asks it again. */
  async #waitOutOutage({ call, breakers }: Plan, latest: readonly Attempt[]): Promise<Step | undefined> {
    if (latest.some((attempt) => wasSkipped(attempt, 'over_budget'))) return undefined;
    // The one that failed longest ago comes first, so that two providers in an outage are tried by turns.
    const failures = latest
      .filter(isFailed)
      .filter((failure) => isTemporary(failure) && failure.error.reason !== this.waitsOut)
      .sort((a, b) => a.endedMs - b.endedMs);
    const wasDown = ({ target, endedMs, durationMs }: Failed): boolean =>
      breakers.of(target).wasDownSince(endedMs - durationMs);
    const isWorthWaiting = (failure: Failed): boolean => Boolean(failure.error.retryAfterMs) || wasDown(failure);
    if (failures.length > 0 && !failures.some(isWorthWaiting)) {
      const startedMs = performance.now();
      await sleep(OUTAGE_CHECK_MS, call.signal);
      this.waitedMs += performance.now() - startedMs;
    }
    const repeated = failures.filter(isWorthWaiting).find((failure) => {
      const throttle = this.#throttleOf(failure.target);
      const unaskedMs = throttle.answers > 0 ? OUTAGE_PATIENCE_MS : FIRST_CONTACT_PATIENCE_MS;
      const patienceMs = failure.error.retryAfterMs ? ASKED_PATIENCE_MS : unaskedMs;
      return this.#countRepeat(wasDown(failure)) && throttle.pause(failure, patienceMs);
    });
    return repeated && { target: repeated.target };
  }

  /** False once the row has been repeated too often for the fault to be the provider's. */
  #countRepeat(wasDown: boolean): boolean {
    const answers = sum([...this.#pacer.throttles.values()].map((each) => each.answers));
    // An outage is a new one if any row was answered since this one last waited.
    if (answers !== this.#answersAtLastWait) this.#outages++;
    this.#answersAtLastWait = answers;
    if (!wasDown) this.#loneRepeats++;
    return this.#outages <= MAX_OUTAGES && this.#loneRepeats <= MAX_LONE_REPEATS;
  }
}

function isRateLimit(attempt: Attempt | undefined): attempt is Failed {
  return isFailed(attempt) && attempt.error.reason === 'rate_limited';
}
