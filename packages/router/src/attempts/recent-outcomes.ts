const MOST_KEPT = 40;
const ALWAYS_KEPT = 5;
const KEPT_MS = 15_000;
const FAILURES_TO_OPEN = 5;
/** Each answer offsets this many failures, so that a chance run among many answers is no outage. */
const ANSWER_WEIGHT = 2;

interface Outcome {
  readonly atMs: number;
  /** Absent for a failure. */
  readonly answeredInMs: number | undefined;
}

/** How an endpoint's latest requests ended: the last 40 within 15 seconds, and in quiet times the last 5. */
export class RecentOutcomes {
  /** They are read only when requests fail, so those that no longer count are dropped in bulk. */
  #added: Outcome[] = [];

  /** Without a time, it is a failure. */
  add(answeredInMs?: number): void {
    if (this.#added.push({ atMs: performance.now(), answeredInMs }) > 4 * MOST_KEPT) this.#added = this.#outcomes;
  }

  clear(): void {
    this.#added = [];
  }

  get failures(): number {
    return this.#outcomes.length - this.#answerTimes().length;
  }

  get isMostlyAnswers(): boolean {
    return this.failures < this.#outcomes.length / 2;
  }

  /** From 5 failures of 5 to 29 of 40. */
  get isOutage(): boolean {
    return this.failures >= FAILURES_TO_OPEN + ANSWER_WEIGHT * this.#answerTimes().length;
  }

  /** The median, which one slow answer does not move. 0 with no answer in the last 15 seconds. */
  get usualAnswerMs(): number {
    const times = this.#answerTimes(performance.now() - KEPT_MS).sort((a, b) => a - b);
    return times[(times.length - 1) >> 1] ?? 0;
  }

  get #outcomes(): Outcome[] {
    const sinceMs = (this.#added.at(-1)?.atMs ?? 0) - KEPT_MS;
    return this.#added
      .slice(-MOST_KEPT)
      .filter(({ atMs }, at, { length }) => atMs >= sinceMs || length - at <= ALWAYS_KEPT);
  }

  #answerTimes(sinceMs = Number.NEGATIVE_INFINITY): number[] {
    return this.#outcomes.flatMap(({ atMs, answeredInMs }) => (atMs >= sinceMs ? (answeredInMs ?? []) : []));
  }
}
