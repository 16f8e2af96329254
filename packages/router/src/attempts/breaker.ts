import type { DecisionError, FailureReason, Region } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import { RecentOutcomes } from './recent-outcomes';

const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 600_000;
/** A call's deadline can leave a request almost no time. */
const NEVER_FAIR_TIMEOUT_MS = 50;
/** A timeout this long counts, however slow the last answers were. */
const ALWAYS_FAIR_TIMEOUT_MS = 2000;
/** When this many different calls fail in a row, the fault is the provider's and not theirs. */
const CALLS_IN_AN_OUTAGE = 3;
const PACED_SPELL_MS = 2000;
/** These are about the input or our own settings, and say nothing of the endpoint. */
const NOT_OUTAGES: ReadonlySet<FailureReason | undefined> = new Set([undefined, 'blocked', 'disabled'] as const);

export interface EndpointHealth<Id extends string = string> {
  readonly provider: Id;
  /** Absent for the provider's main endpoint. */
  readonly region?: Region;
  /** `open`: calls with a fallback pass it over. `half_open`: one of them may probe it, or is doing so. */
  readonly state: 'closed' | 'open' | 'half_open';
  /** Outage failures in a row. */
  readonly failures: number;
  /** The last one's reason. */
  readonly reason?: FailureReason;
  /** While open, how long until the next probe. */
  readonly retryAfterMs?: number;
}

/** Stands for one request in flight. */
export interface Ticket {
  /** Its place in the order of starting. */
  readonly serial: number;
  readonly startedMs: number;
  /** The same object for every attempt of one call. */
  readonly request: object;
  /** Its caller slows down when it meets a rate limit. */
  readonly isPaced: boolean;
}

/** Failures with no answer to a later request. */
interface Streak {
  readonly firstSerial: number;
  /** Up to `CALLS_IN_AN_OUTAGE` of them. */
  readonly requests: Set<object>;
  failures: number;
  reason?: FailureReason | undefined;
}

type State = { readonly kind: 'closed' } | Open;

interface Open {
  readonly kind: 'open';
  /** `pause`: the provider asked for one. */
  readonly cause: 'outage' | 'pause';
  readonly untilMs: number;
  /** Requests up to this serial were already in flight when it opened. */
  readonly lastSerialBefore: number;
  /** The request that is testing the endpoint, once `untilMs` has passed. */
  readonly probe?: Ticket | undefined;
}

/** The circuit breaker of one endpoint. */
export class Breaker {
  readonly #recent = new RecentOutcomes();
  readonly #serialsInFlight = new Set<number>();
  #state: State = { kind: 'closed' };
  #lastSerial = 0;
  #lastAnsweredSerial = 0;
  #lastPacedMs = Number.NEGATIVE_INFINITY;
  #lastUnpacedMs = Number.NEGATIVE_INFINITY;
  #lastAnswerMs = Number.NEGATIVE_INFINITY;
  #nextPauseMs = FIRST_PAUSE_MS;
  #streak: Streak | undefined;
  #lastDownMs = Number.NEGATIVE_INFINITY;

  /** Whether a call that has somewhere else to go should go there first. */
  get isBlocking(): boolean {
    const state = this.#state;
    return state.kind === 'open' && (state.probe !== undefined || performance.now() < state.untilMs);
  }

  get isInOutage(): boolean {
    return this.#state.kind === 'open' && this.#state.cause === 'outage';
  }

  /** Why the last request failed, if it did. */
  get reason(): FailureReason | undefined {
    return this.#streak?.reason;
  }

  hasAnsweredWithin(spanMs: number): boolean {
    return performance.now() - this.#lastAnswerMs <= spanMs;
  }

  /** Whether several calls in a row have failed since then, which is known long before the breaker opens. */
  wasDownSince(sinceMs: number): boolean {
    return this.#lastDownMs >= sinceMs;
  }

  hasUnpacedCallsWithin(spanMs: number): boolean {
    return performance.now() - this.#lastUnpacedMs <= spanMs;
  }

  begin(request: object, isPaced: boolean): Ticket {
    const ticket = { serial: ++this.#lastSerial, startedMs: performance.now(), request, isPaced };
    if (isPaced) this.#lastPacedMs = ticket.startedMs;
    else this.#lastUnpacedMs = ticket.startedMs;
    this.#serialsInFlight.add(ticket.serial);
    if (this.#state.kind === 'open' && !this.isBlocking) this.#state = { ...this.#state, probe: ticket };
    return ticket;
  }

  answered(ticket: Ticket, queuedMs: number): void {
    this.#end(ticket);
    this.#lastAnswerMs = performance.now();
    this.#lastAnsweredSerial = Math.max(this.#lastAnsweredSerial, ticket.serial);
    const state = this.#state;
    const isRecovery = state.kind === 'open' && ticket.serial > state.lastSerialBefore;
    if (isRecovery && state.cause === 'outage') this.#recent.clear();
    this.#recent.add(performance.now() - ticket.startedMs - queuedMs);
    // One answer to an earlier request proves nothing, but many show that the failures merely came back sooner.
    const wasFalseAlarm = this.isInOutage && this.#recent.isMostlyAnswers;
    if (state.kind === 'open' && !isRecovery && !wasFalseAlarm) return;
    if (state.kind === 'open') this.#state = { kind: 'closed' };
    if (state.kind === 'open' || ticket.serial > (this.#streak?.firstSerial ?? 0)) this.#streak = undefined;
    this.#nextPauseMs = FIRST_PAUSE_MS;
  }

  failed(ticket: Ticket, { reason, retryAfterMs }: DecisionError, queuedMs: number): void {
    const wasProbe = this.#end(ticket);
    if (NOT_OUTAGES.has(reason) || (reason === 'timeout' && !this.#hadFairTime(ticket, queuedMs))) return;
    // Paced work has used up the limit and will slow down, so the next call may well get through.
    const wasPacedLately = performance.now() - this.#lastPacedMs <= Math.max(retryAfterMs ?? 0, PACED_SPELL_MS);
    if (reason === 'rate_limited' && (ticket.isPaced || wasPacedLately)) return;
    this.#recent.add();
    this.#lengthenStreak(ticket, reason);
    if (retryAfterMs) {
      this.#open(this.#recent.isOutage ? 'outage' : 'pause', Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS));
    } else if (wasProbe && !this.isInOutage && !this.#recent.isOutage) {
      // The pause is over, and one chance failure is no reason to lengthen it.
      this.#state = { kind: 'closed' };
    } else if (wasProbe || (this.#state.kind === 'closed' && this.#isOutageCertain(ticket))) {
      this.#open('outage', this.#nextPauseMs);
      this.#nextPauseMs = Math.min(this.#nextPauseMs * 2, LONGEST_PAUSE_MS);
    }
  }

  /** Nobody waited for the request's end, so it shows nothing. */
  abandoned(ticket: Ticket): void {
    this.#end(ticket);
  }

  health(): Omit<EndpointHealth, 'provider' | 'region'> {
    const state = this.#state;
    const waitMs = state.kind === 'open' ? Math.round(state.untilMs - performance.now()) : 0;
    return withoutUndefined({
      state: state.kind === 'closed' ? 'closed' : waitMs > 0 ? 'open' : 'half_open',
      failures: this.#streak?.failures ?? 0,
      reason: this.reason,
      retryAfterMs: waitMs > 0 ? waitMs : undefined,
    });
  }

  #lengthenStreak({ serial, request }: Ticket, reason: FailureReason | undefined): void {
    this.#streak ??= { firstSerial: serial, requests: new Set(), failures: 0 };
    const { requests } = this.#streak;
    this.#streak.failures++;
    this.#streak.reason = reason;
    if (reason === 'rate_limited' || serial < this.#lastAnsweredSerial) return;
    if (requests.size < CALLS_IN_AN_OUTAGE) requests.add(request);
    if (requests.size === CALLS_IN_AN_OUTAGE) this.#lastDownMs = performance.now();
  }

  /** Returns whether the request was the probe. */
  #end(ticket: Ticket): boolean {
    this.#serialsInFlight.delete(ticket.serial);
    if (this.#state.kind !== 'open' || this.#state.probe !== ticket) return false;
    this.#state = { ...this.#state, probe: undefined };
    return true;
  }

  /** Neither our own queue nor one caller's short timeout may send everyone else to the dearer provider. */
  #hadFairTime({ startedMs }: Ticket, queuedMs: number): boolean {
    const givenMs = performance.now() - startedMs - queuedMs;
    return (
      givenMs >= Math.min(Math.max(queuedMs, this.#recent.usualAnswerMs, NEVER_FAIR_TIMEOUT_MS), ALWAYS_FAIR_TIMEOUT_MS)
    );
  }

  /** Errors often come back faster than answers, so earlier requests that are still out may yet outnumber them. */
  #isOutageCertain({ serial }: Ticket): boolean {
    if (!this.#recent.isOutage) return false;
    let margin = this.#recent.failures;
    for (const other of this.#serialsInFlight) if (other > serial || --margin === 0) break;
    return margin > 0;
  }

  #open(cause: Open['cause'], forMs: number): void {
    const earlier = this.#state.kind === 'open' ? this.#state : undefined;
    const untilMs = Math.max(earlier?.untilMs ?? 0, performance.now() + forMs);
    this.#state = { kind: 'open', cause, untilMs, lastSerialBefore: this.#lastSerial, probe: earlier?.probe };
  }
}
