// A group's figures over time.
import { groupBy } from '@decisions/protocol/internal';
import type { AnswerTotals } from '@decisions/router';
import { DAY_MS } from '@decisions/router/internal';
import { AuditTally, addUp } from './figures';
import type { QualityHistory } from './report';

export type Unit = QualityHistory['unit'];

const MAX_DAYS_BY_DAY = 45;
const MAX_DAYS_BY_WEEK = 182;
/** Day 0 of the epoch was a Thursday. */
const DAYS_AFTER_MONDAY = 3;

/** The unit that splits these totals, oldest first, into few enough parts to read. */
export function unitFor(totals: readonly AnswerTotals[]): Unit {
  const days = (totals.at(-1)?.day ?? 0) - (totals[0]?.day ?? 0) + 1;
  return days <= MAX_DAYS_BY_DAY ? 'day' : days <= MAX_DAYS_BY_WEEK ? 'week' : 'month';
}

/** A tally for each day, week or month. */
export class Timeline {
  readonly #byFirstDay = new Map<number, AuditTally>();

  constructor(readonly unit: Unit) {}

  /** Times must come oldest first. */
  tallyAt(at: string): AuditTally {
    const day = this.#firstDayOf(Math.floor(Date.parse(at) / DAY_MS));
    if (!this.#byFirstDay.has(day)) {
      for (const earlier of this.#byFirstDay.values()) earlier.finish();
      this.#byFirstDay.set(day, new AuditTally());
    }
    return this.#byFirstDay.get(day) as AuditTally;
  }

  spans(totals: readonly AnswerTotals[]): QualityHistory['spans'] {
    return [...groupBy(totals, ({ day }) => this.#firstDayOf(day))].map(([day, own]) => ({
      day: new Date(day * DAY_MS).toISOString().slice(0, 10),
      ...(this.#byFirstDay.get(day) ?? new AuditTally()).figures(addUp(own)),
    }));
  }

  #firstDayOf(day: number): number {
    if (this.unit === 'day') return day;
    return day - (this.unit === 'week' ? (day + DAYS_AFTER_MONDAY) % 7 : new Date(day * DAY_MS).getUTCDate() - 1);
  }
}
