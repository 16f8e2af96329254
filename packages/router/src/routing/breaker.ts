import type { DecisionError, FailureReason, Region } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import type { Target } from './route';

const FAILURES_TO_OPEN = 5;
const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 600_000;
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

/** Reports how an attempt ended. `unknown` is for one that showed nothing, such as an aborted one. */
export type Verdict = (outcome: 'answered' | 'unknown' | DecisionError, tookMs: number) => void;

/** The circuit breaker of one endpoint. */
export class Breaker {
  #failures = 0;
  #reason: FailureReason | undefined;
  #pauseMs = FIRST_PAUSE_MS;
  /** 0 while closed. */
  #openUntil = 0;
  #openings = 0;
  #probing = false;
  #lastAnswerMs = 0;

  /** Whether a call that has a fallback should go straight to it. */
  get isBlocking(): boolean {
    return this.#openUntil > 0 && (this.#probing || Date.now() < this.#openUntil);
  }

  get reason(): FailureReason | undefined {
    return this.#reason;
  }

  begin(): Verdict {
    const isProbe = this.#openUntil > 0 && !this.isBlocking;
    const openings = this.#openings;
    if (isProbe) this.#probing = true;
    return (outcome, tookMs) => {
      if (isProbe) this.#probing = false;
      if (outcome === 'answered') this.#lastAnswerMs = tookMs;
      // An answer to a request from before the breaker opened is old news.
      if (outcome === 'answered' && openings === this.#openings) this.#close();
      if (typeof outcome === 'string' || NOT_OUTAGES.has(outcome.reason)) return;
      // One caller's impatience must not send everyone else to the dearer provider.
      if (outcome.reason !== 'timeout' || tookMs >= this.#lastAnswerMs) this.#fail(outcome, isProbe);
    };
  }

  health(): Omit<EndpointHealth, 'provider' | 'region'> {
    const waitMs = this.#openUntil - Date.now();
    const state = this.#openUntil === 0 ? 'closed' : waitMs > 0 ? 'open' : 'half_open';
    return withoutUndefined({
      state,
      failures: this.#failures,
      reason: this.#reason,
      retryAfterMs: waitMs > 0 ? waitMs : undefined,
    });
  }

  #close(): void {
    this.#failures = 0;
    this.#reason = undefined;
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#openUntil = 0;
  }

  #fail({ reason, retryAfterMs }: DecisionError, isProbe: boolean): void {
    this.#failures++;
    this.#reason = reason;
    if (retryAfterMs) this.#open(Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS));
    else if (isProbe || (this.#openUntil === 0 && this.#failures >= FAILURES_TO_OPEN)) {
      this.#open(this.#pauseMs);
      this.#pauseMs = Math.min(this.#pauseMs * 2, LONGEST_PAUSE_MS);
    }
  }

  #open(forMs: number): void {
    this.#openings++;
    this.#openUntil = Math.max(this.#openUntil, Date.now() + forMs);
  }
}

export interface Breakers {
  of(target: Pick<Target, 'provider' | 'region'>): Breaker;
  health(): EndpointHealth[];
}

/** One for each provider, and for each region that it serves. */
export function createBreakers(providers: readonly Target['provider'][]): Breakers {
  const byProvider = new Map(
    providers.map((provider) => {
      const regions = [undefined, ...(provider.abilities.regions ?? [])];
      return [provider, new Map(regions.map((region) => [region, new Breaker()]))];
    }),
  );
  return {
    of: ({ provider, region }) => byProvider.get(provider)?.get(region) as Breaker,
    health: () =>
      [...byProvider].flatMap(([{ id }, byRegion]) =>
        [...byRegion].map(([region, breaker]) => withoutUndefined({ provider: id, region, ...breaker.health() })),
      ),
  };
}
