import type { LoggedAnswer } from './answer';
import { type Draw, originOf } from './draw';
import { ErrorTest } from './error-test';
import type { Group } from './group';
import { recentStates } from './states';

/** A rate is taken to be out of use once the calls since its last audit would have given it this many. */
const MISSED_AUDITS = 10;
const MAX_WRONG_IDS = 20;

/** Tests the audits of one wording, provider, model and threshold against the target, whichever version drew them. */
export class ErrorWatch {
  /** When the audit that raised the alarm ended, while that rings. */
  raisedAt: string | undefined;
  /** The last wrong audits up to that one, newest first. */
  wrongIds: readonly string[] = [];

  readonly #test = new ErrorTest();
  readonly #hasLabel = recentStates<boolean>();
  /** For each version, the lowest rate in use, and how many calls have passed since it last drew one. */
  readonly #lowest = new Map<string, { chance: number; calls: number }>();

  /** `group` is the one that the alarm names. */
  constructor(
    readonly group: Group,
    readonly maxError: number,
  ) {}

  /** Audits must come oldest first. A repeat counts only if it brings its state's first label. */
  add({ row, kept, verdict, label }: LoggedAnswer, { chance, state }: Draw): void {
    const weight = this.#weigh(originOf(row), chance);
    if (!kept) return;
    const hadLabel = this.#hasLabel.get(state);
    this.#hasLabel.set(state, hadLabel || label !== undefined);
    if (hadLabel || (hadLabel === false && label === undefined)) return;
    this.#test.add(label === undefined ? undefined : label === verdict, this.maxError, weight);
    if (this.raisedAt === undefined && label !== undefined && label !== verdict)
      this.wrongIds = [row.decisionId, ...this.wrongIds].slice(0, MAX_WRONG_IDS);
    else if (this.raisedAt !== undefined && !this.#test.isRinging) this.wrongIds = [];
    this.raisedAt = this.#test.isRinging ? (this.raisedAt ?? row.at) : undefined;
  }

  /**
   * Callers that are audited more often than others count for less, so that the test is of all the traffic.
   * Only earlier audits set the weight, so a later change of rate cannot undo an alarm.
   */
  #weigh(origin: string, chance: number): number {
    let lowest = this.#lowest.get(origin);
    if (lowest && chance > lowest.chance && lowest.calls * lowest.chance < MISSED_AUDITS) lowest.calls += 1 / chance;
    else lowest = { chance, calls: 0 };
    this.#lowest.set(origin, lowest);
    return lowest.chance / chance;
  }
}
