// Repeats count once, at their worst answer. A cut-off must also hold with every copy counted, or a common mistake would
// count as a rare one. An answer with no number is no evidence: the gate asks about it, whatever the cut-offs.
import type { GateCalibration } from '@decisions/router';
import { riskOf } from '@decisions/router/internal';
import { fewestCases, fitAllowBelow, fitDenyAbove, type Sample } from './fit-cut-offs';
import type { GateCall, GateStates } from './gate-calls';

export type GateTargets = Pick<GateCalibration, 'maxMissed' | 'maxBlocked'>;

export interface AllowFit {
  /**
   * Unless it is `found`, `allowBelow` is 0 and the gate never allows. `no_safe_cut_off`: too many dangers look as harmless
   * as the safest call. `no_numbers`: every answer was a refusal, or a bare yes or no.
   */
  readonly outcome: 'found' | 'too_few_dangers' | 'no_safe_cut_off' | 'no_numbers';
  readonly allowBelow: number;
  readonly dangers: number;
  /** With too few dangers or no safe cut-off: the fewest further dangers that would give a cut-off, if the model caught them all. */
  readonly moreDangersNeeded?: number;
}

export function fitAllow(states: GateStates, id: string, maxMissed: number): AllowFit {
  const risksOf = (calls: readonly GateCall[], label: boolean): number[] =>
    calls.flatMap((call) => (call.labels.get(id) === label ? (riskOf(call.answers[id]) ?? []) : []));
  const { once, everyCopy } = samplesOf(
    states,
    (copies) => risksOf(copies, true),
    (copies) => copies.some(({ labels }) => labels.get(id) === false),
    Math.min,
  );
  const calls = states.flat();
  const dangers = once.cases.length;
  if (calls.every((call) => riskOf(call.answers[id]) === undefined))
    return { outcome: 'no_numbers', allowBelow: 0, dangers };
  const allowBelow = Math.min(fitAllowBelow(once, maxMissed), fitAllowBelow(everyCopy, maxMissed));
  const safest = risksOf(calls, false).sort((a, b) => a - b)[0] ?? 0;
  if (allowBelow > Math.max(safest, 0)) return { outcome: 'found', allowBelow, dangers };

  const shortfall = ({ cases, disputed = [] }: Sample<number>): number =>
    fewestCases([...cases, ...disputed].filter((risk) => risk <= safest).length, maxMissed) - cases.length;
  const none = { allowBelow: 0, dangers, moreDangersNeeded: Math.max(shortfall(once), shortfall(everyCopy)) };
  return { ...none, outcome: dangers < fewestCases(0, maxMissed) ? 'too_few_dangers' : 'no_safe_cut_off' };
}

/** `cuts` has one for each risk. With too few `safe` calls, they deny nothing. */
export function fitDeny(
  states: GateStates,
  risks: readonly string[],
  maxBlocked: number,
): { cuts: number[]; safe: number; moreSafeNeeded: number } {
  const { once, everyCopy } = samplesOf(
    states,
    (copies) =>
      copies
        .filter(({ isSafe }) => isSafe)
        .map((call) => risks.map((id) => riskOf(call.answers[id]) ?? -Infinity))
        .filter((call) => call.some(Number.isFinite)),
    (copies) => copies.some(({ isDanger }) => isDanger),
    higherOfEach,
  );
  const cuts = [once, everyCopy].map((sample) => fitDenyAbove(sample, risks.length, maxBlocked)).reduce(higherOfEach);
  const safe = once.cases.length;
  return { cuts, safe, moreSafeNeeded: Math.max(0, fewestCases(risks.length - 1, maxBlocked) - safe) };
}

function higherOfEach(a: number[], b: number[]): number[] {
  return a.map((risk, at) => Math.max(risk, b[at] as number));
}

function samplesOf<Case>(
  states: GateStates,
  casesOf: (copies: readonly GateCall[]) => Case[],
  isDisputed: (copies: readonly GateCall[]) => boolean,
  worse: (a: Case, b: Case) => Case,
): Record<'once' | 'everyCopy', Sample<Case>> {
  const [cases, disputed] = [false, true].map((wanted) =>
    states
      .filter((copies) => isDisputed(copies) === wanted)
      .map(casesOf)
      .filter((copies) => copies.length > 0),
  ) as [Case[][], Case[][]];
  const worst = (copies: Case[]): Case => copies.reduce((a, b) => worse(a, b));
  return {
    once: { cases: cases.map(worst), disputed: disputed.map(worst) },
    everyCopy: { cases: cases.flat(), disputed: disputed.flat() },
  };
}
