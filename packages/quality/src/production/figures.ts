import type { AnswerTotals } from '@decisions/router';
import { RISK, shareOf } from '../statistics/binomial';
import { plus, weightedUpperBound } from '../statistics/weighted';
import type { Draw } from './draw';
import { type Outcome, Outcomes, unknownOf } from './outcomes';
import type { QualityFigures } from './report';

const FEWEST_FIRM_LABELS = 30;
const WIDEST_FIRM_INTERVAL = 0.2;

export type CallCounts = Pick<AnswerTotals, 'calls' | 'kept' | 'refused'>;

export function addUp(totals: readonly CallCounts[]): CallCounts {
  const sum = (field: keyof CallCounts): number => totals.reduce((total, each) => total + each[field], 0);
  return { calls: sum('calls'), kept: sum('kept'), refused: sum('refused') };
}

/** Counts audits, oldest first, and turns the counts into figures. */
export class AuditTally {
  readonly #all = new Outcomes();
  readonly #kept = new Outcomes();

  add(outcome: Outcome, kept: boolean, draw: Draw): void {
    this.#all.add(outcome, draw);
    if (kept) this.#kept.add(outcome, draw);
  }

  passOverBacklog(): void {
    this.#all.passOverBacklog();
    this.#kept.passOverBacklog();
  }

  finish(): void {
    this.#all.finish();
    this.#kept.finish();
  }

  figures({ calls, kept, refused }: CallCounts = addUp([])): QualityFigures {
    const all = this.#all;
    const { everyCall, eachState } = all;
    const audited = eachState.right.count + eachState.wrong.count;
    const range = audited > 0 ? ([1 - mostOf('wrong', all, RISK / 2), mostOf('right', all, RISK / 2)] as const) : null;
    const errorAmongKept = shareThatWas('wrong', this.#kept);
    return {
      calls,
      refused,
      coverage: shareOf(kept, calls),
      audited,
      repeats: everyCall.right.count + everyCall.wrong.count - audited,
      unlabelled: everyCall.unlabelled.count,
      passedOver: everyCall.passedOver.count,
      unlabellable: everyCall.unlabellable.count,
      accuracy: shareThatWas('right', all),
      interval: range,
      errorAmongKept,
      errorBound: errorAmongKept === null ? null : mostOf('wrong', this.#kept, RISK),
      firm: range !== null && audited >= FEWEST_FIRM_LABELS && range[1] - range[0] <= WIDEST_FIRM_INTERVAL,
    };
  }
}

function shareThatWas(outcome: 'right' | 'wrong', { everyCall }: Outcomes): number | null {
  return shareOf(everyCall[outcome].sum, everyCall.right.sum + everyCall.wrong.sum);
}

/** An upper bound on the outcome's share, however the audits that were passed over or cannot be labelled turn out. */
function mostOf(outcome: 'right' | 'wrong', { everyCall, eachState, heaviest }: Outcomes, risk: number): number {
  const other = outcome === 'right' ? 'wrong' : 'right';
  const bounds = [everyCall, eachState].map((sums) =>
    weightedUpperBound(plus(sums[outcome], unknownOf(sums)), sums[other], heaviest, risk),
  );
  return Math.max(...bounds);
}
