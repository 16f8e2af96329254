import type { AnswerTotals } from '@decisions/router';
import { interval, upperBound } from '../statistics/binomial';
import type { QualityFigures } from './report';

const RISK = 0.05;
const FEWEST_FIRM_LABELS = 30;
const WIDEST_FIRM_INTERVAL = 0.2;

export type CallCounts = Pick<AnswerTotals, 'calls' | 'kept' | 'refused'>;

interface AuditCounts {
  right: number;
  wrong: number;
  passedOver: number;
  /** Unlabelled, with no later label so far. */
  backlog: number;
}

export function addUp(totals: readonly CallCounts[]): CallCounts {
  const sum = (field: keyof CallCounts): number => totals.reduce((total, each) => total + each[field], 0);
  return { calls: sum('calls'), kept: sum('kept'), refused: sum('refused') };
}

export function shareOf(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

/** Counts audits, and turns the counts into figures. */
export class AuditTally {
  readonly #all: AuditCounts = { right: 0, wrong: 0, passedOver: 0, backlog: 0 };
  readonly #kept: AuditCounts = { ...this.#all };

  add(outcome: 'right' | 'wrong' | 'backlog', kept: boolean): void {
    this.#all[outcome]++;
    if (kept) this.#kept[outcome]++;
  }

  /** A later audit has a label, so those without one were passed over. */
  passOverBacklog(): void {
    for (const counts of [this.#all, this.#kept]) {
      counts.passedOver += counts.backlog;
      counts.backlog = 0;
    }
  }

  figures({ calls, kept, refused }: CallCounts): QualityFigures {
    const { right, wrong, passedOver, backlog } = this.#all;
    const audited = right + wrong;
    const drawn = audited + passedOver;
    const range = audited > 0 ? ([interval(right, drawn)[0], interval(right + passedOver, drawn)[1]] as const) : null;
    const mayBeWrong = this.#kept.wrong + this.#kept.passedOver;
    const keptAudited = this.#kept.right + this.#kept.wrong;
    return {
      calls,
      refused,
      coverage: shareOf(kept, calls),
      audited,
      unlabelled: passedOver + backlog,
      passedOver,
      accuracy: shareOf(right, audited),
      interval: range,
      errorAmongKept: shareOf(this.#kept.wrong, keptAudited),
      errorBound: keptAudited > 0 ? upperBound(mayBeWrong, mayBeWrong + this.#kept.right, RISK) : null,
      firm: range !== null && audited >= FEWEST_FIRM_LABELS && range[1] - range[0] <= WIDEST_FIRM_INTERVAL,
    };
  }
}
