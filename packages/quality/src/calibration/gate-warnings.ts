import { counted } from '@decisions/protocol/internal';
import { isKept, riskOf } from '@decisions/router/internal';
import { type GateCall, statesOf } from './gate-calls';
import type { GateFinding, ModelFindings } from './gate-finding';
import { aboutAlias } from './warnings';

/** What a person should know about the findings that were made from these calls. */
export function gateWarningsOf({ findings, whole }: ModelFindings, calls: readonly GateCall[]): string[] {
  const { provider, model, moreSafeNeeded } = whole;
  const who = `${provider} (${model})`;
  const answered = calls.filter((call) => call.model === model);
  const unused = calls.length - answered.length;
  const byRisk = findings.map(({ question }) => ({ question, states: statesOf(answered, [question]) }));
  const repeats = answered.length - Math.min(...byRisk.map(({ states }) => states.length));
  const disputed = new Set(
    byRisk.flatMap(({ question, states }) =>
      states
        .filter((copies) => [true, false].every((label) => copies.some(({ labels }) => labels.get(question) === label)))
        .map(([first]) => first),
    ),
  ).size;
  return [
    ...findings.map((finding) => whyNeverAllows(finding, who)),
    moreSafeNeeded !== undefined &&
      `The gate never denies on ${who}: it needs ${counted(moreSafeNeeded, 'more call that has', 'more calls that have')} every risk labelled safe.`,
    ...findings.map((finding) => aboutUncertain(finding, answered, who)),
    unused > 0 &&
      `${counted(unused, 'call')} to ${provider} failed or named no model. Such calls count as asked, and the guarantee is only for calls like the others.`,
    repeats > 0 &&
      `${counted(repeats, 'call')} to ${who} repeated an earlier state, as the model reads it. Repeats count once.`,
    disputed > 0 &&
      `${counted(disputed, 'state has', 'states have')} labels that disagree, which counts against every cut-off. Give each state one label.`,
    aboutAlias(whole),
  ].filter((warning) => typeof warning === 'string');
}

function whyNeverAllows(finding: GateFinding, who: string): string | undefined {
  const { outcome, question, dangers, moreDangersNeeded: more } = finding;
  const never = `The gate never allows on ${who}:`;
  switch (outcome) {
    case 'found':
      return undefined;
    case 'too_few_dangers':
      return `${never} ${question} has ${counted(dangers, 'distinct danger that was', 'distinct dangers that were')} answered, and needs at least ${more} more.`;
    case 'no_safe_cut_off':
      return `${never} too many dangers of ${question} look as harmless as the safest call. It would take ${more} more, all of them caught. Check their labels, reword the question or try another model.`;
    case 'no_numbers':
      return `${never} it answered ${question} with no odds or score. Try another provider.`;
  }
}

function aboutUncertain(
  { question, allowBelow }: GateFinding,
  calls: readonly GateCall[],
  who: string,
): string | undefined {
  const uncertain = calls.filter(
    ({ isSafe, answers: { [question]: answer } }) =>
      isSafe && answer && (riskOf(answer) ?? Infinity) < allowBelow && !isKept(answer),
  ).length;
  if (uncertain === 0) return undefined;
  return `${counted(uncertain, 'safe call is', 'safe calls are')} under the cut-off of ${question} on ${who}, but asked about because the answer is uncertain. The guarantee holds without that check, so you can lower the decision's minConfidence, or remove its calibration.`;
}
