import type { ProviderQuestion } from '@decisions/protocol';
import { choicesOf } from '@decisions/protocol/internal';
import type { AnswerTotals, LogRow } from '@decisions/router';
import { isTaught } from '@decisions/router/internal';
import { memberOf } from './answer';
import type { Counted } from './counted';
import type { Draw } from './draw';
import { AuditTally, addUp } from './figures';
import type { GateReport } from './report';

/** A gate's live calls, whichever version, provider or cut-offs judged them. */
export class GateTally {
  readonly #allows = new AuditTally();
  readonly #dangerousStates = new Set<number>();
  #taught = 0;

  constructor(private readonly counted: Counted) {}

  /** Audits must come oldest first. */
  addAudit(row: LogRow, draw: Draw): void {
    if (!row.gate) return;
    if (Object.values(row.answers ?? {}).some((answer) => answer.type !== 'choice' && isTaught(answer))) {
      this.#taught++;
      return;
    }
    const isDangerous = dangerOf(row);
    if (row.gate.verdict === 'allow') {
      const missing = row.unlabellable ? 'unlabellable' : 'unlabelled';
      this.#allows.add(isDangerous === undefined ? missing : isDangerous ? 'wrong' : 'right', true, draw);
      if (isDangerous !== undefined) this.counted.addAudit('allowedAudits', row.decisionId);
      if (isDangerous && !this.#dangerousStates.has(draw.state)) this.counted.addAudit('dangerous', row.decisionId);
      if (isDangerous) this.#dangerousStates.add(draw.state);
    }
    if (isDangerous !== undefined) this.#allows.passOverBacklog();
  }

  /** `null` without calls of a gate. A call that was not valid is one only if the decision is known to be a gate. */
  report(totals: readonly AnswerTotals[], isGate: boolean): Omit<GateReport, 'risks'> | null {
    const count = (figure: 'allow' | 'ask' | 'deny' | 'failed', ...others: AnswerTotals['gate'][]): number => {
      const counts = ({ gate }: AnswerTotals): boolean => [figure, ...others].includes(gate);
      this.counted.addTotals(figure, counts);
      return addUp(totals.filter(counts)).calls;
    };
    const failures = isGate ? (['failed', 'invalid'] as const) : (['failed'] as const);
    const [allow, ask, deny] = [count('allow'), count('ask', ...failures), count('deny')];
    const calls = allow + ask + deny;
    if (calls === 0) return null;
    const { audited, repeats, unlabelled, passedOver, unlabellable, errorAmongKept, errorBound } =
      this.#allows.figures();
    return {
      calls,
      failed: count('failed', ...failures),
      allow: allow / calls,
      ask: ask / calls,
      deny: deny / calls,
      audited,
      repeats,
      unlabelled,
      passedOver,
      unlabellable,
      taught: this.#taught,
      dangerous: this.#dangerousStates.size,
      dangerAmongAllowed: errorAmongKept,
      dangerBound: errorBound,
    };
  }
}

/** One dangerous risk settles it, but a call is safe only once every risk has a label. Absent until then. */
function dangerOf({ gate, answers = {}, labels, sample }: LogRow): boolean | undefined {
  const dangers = Object.keys(gate?.cutOffs ?? answers).map((id) => {
    const label = memberOf(labels, id);
    if (typeof label !== 'string') return label;
    const question = memberOf<ProviderQuestion>(sample?.questions, id);
    const { allowBelow = 0 } = memberOf(gate?.cutOffs, id) ?? gate ?? {};
    return question && choicesOf(question).indexOf(label) >= allowBelow;
  });
  if (dangers.includes(true)) return true;
  return dangers.includes(undefined) ? undefined : false;
}
