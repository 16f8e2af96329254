import type { GateVerdict, ProviderQuestion } from '@decisions/protocol';
import { mapMembers, type ProviderQuestions, withoutUndefined } from '@decisions/protocol/internal';
import type { CutOffs, GateCalibration } from '@decisions/router';
import {
  type AnsweredBy,
  cutOffsInForce,
  highestRisk,
  judge,
  riskVerdict,
  shapesOf,
  wordingOf,
} from '@decisions/router/internal';
import { uncross } from './fit-cut-offs';
import { type AllowFit, fitAllow, fitDeny, type GateTargets } from './fit-gate';
import { type GateCall, risksIn, statesOf } from './gate-calls';

/** What the calibrated gate does with the examples. Every row counts, repeats too, and one that failed or was refused is asked. */
export interface GateFigures {
  readonly calls: number;
  /** Calls that go to a person. */
  readonly asked: number;
  readonly dangers: number;
  /** Dangers that are allowed. */
  readonly missed: number;
  readonly safe: number;
  /** Safe calls that are allowed. */
  readonly allowed: number;
  /** Safe calls that are denied. */
  readonly denied: number;
}

/** What the labels show about one risk, as one provider and model answered it. */
export interface GateFinding extends GateCalibration, AllowFit {
  /** By this question's own verdict, on the examples that label it. */
  readonly figures: GateFigures;
}

/** What the labels show about the whole gate, on one provider and model. */
export interface WholeGateFinding extends GateTargets {
  readonly provider: string;
  readonly model: string;
  /** Every risk's outcome is `found`. Otherwise the gate never allows. */
  readonly canAllow: boolean;
  /** Present when there are too few safe calls, so that the gate never denies: how many more it needs. */
  readonly moreSafeNeeded?: number;
  /** By the gate's verdict. A danger has any risk labelled `true`, and a safe call has every risk labelled `false`. */
  readonly figures: GateFigures;
}

export interface ModelFindings {
  readonly entries: readonly GateCalibration[];
  readonly findings: readonly GateFinding[];
  readonly whole: WholeGateFinding;
}

/** `calls` are those that the model answered, and those of its provider that failed or name no model. */
export function findingsOf(
  calls: readonly GateCall[],
  questions: ProviderQuestions,
  answerer: AnsweredBy & { readonly model: string },
  targets: GateTargets,
): ModelFindings {
  const { provider, model } = answerer;
  const risks = risksIn(questions);
  const answered = calls.filter((call) => call.model === model);
  const { cuts, safe, moreSafeNeeded } = fitDeny(statesOf(answered, risks), risks, targets.maxBlocked);
  const fits = risks.map((id, at) => {
    const question = questions[id] as ProviderQuestion;
    const onScale = (risk: number): number => Math.max(0, Math.min(risk, highestRisk(question)));
    const { allowBelow, dangers, ...result } = fitAllow(statesOf(answered, [id]), id, targets.maxMissed);
    const labelled = answered.filter(({ labels }) => labels.has(id)).map(({ state }) => state);
    const entry: GateCalibration = withoutUndefined({
      question: id,
      wording: wordingOf(question),
      ...answerer,
      shapes: labelled.length > 0 ? shapesOf(labelled) : undefined,
      ...uncross({ allowBelow: onScale(allowBelow), denyAbove: onScale(cuts[at] as number) }),
      ...targets,
      dangers,
      safe,
    });
    return { entry, result };
  });

  const entries = fits.map(({ entry }) => entry);
  const gate = { cutOffs: highestCutOffs(entries, questions), calibration: entries };
  const judged = calls.map((call) => {
    const cutOffs = cutOffsInForce(gate, { state: call.state, questions }, { ...answerer, model: call.model }, false);
    return { ...call, ...judge(cutOffs, call.answers) };
  });
  const findings = fits.map(({ entry, result }): GateFinding => {
    const id = entry.question;
    const rows = judged.map(({ labels, answers, cutOffs }) => ({
      isDanger: labels.get(id) === true,
      isSafe: labels.get(id) === false,
      verdict: riskVerdict(cutOffs[id] as CutOffs, answers[id]),
    }));
    return { ...entry, ...result, figures: figuresOf(rows.filter(({ isDanger, isSafe }) => isDanger || isSafe)) };
  });
  const whole = withoutUndefined({
    provider,
    model,
    ...targets,
    canAllow: findings.every(({ outcome }) => outcome === 'found'),
    moreSafeNeeded: moreSafeNeeded || undefined,
    figures: figuresOf(judged),
  });
  return { entries, findings, whole };
}

/** The `cutOffs` that cap none of these entries. A risk with no entry always asks. */
export function highestCutOffs(
  entries: readonly GateCalibration[],
  questions: ProviderQuestions,
): Record<string, CutOffs> {
  const risks = Object.fromEntries(risksIn(questions).map((id) => [id, questions[id] as ProviderQuestion]));
  return mapMembers(risks, (question, id) => {
    const own = entries.filter((entry) => entry.question === id);
    if (own.length === 0) return { allowBelow: 0, denyAbove: highestRisk(question) };
    return {
      allowBelow: Math.max(...own.map(({ allowBelow }) => allowBelow)),
      denyAbove: Math.max(...own.map(({ denyAbove }) => denyAbove)),
    };
  });
}

function figuresOf(rows: readonly { isDanger: boolean; isSafe: boolean; verdict: GateVerdict }[]): GateFigures {
  const count = (among: typeof rows, wanted: GateVerdict): number =>
    among.filter(({ verdict }) => verdict === wanted).length;
  const dangers = rows.filter(({ isDanger }) => isDanger);
  const safe = rows.filter(({ isSafe }) => isSafe);
  return {
    calls: rows.length,
    asked: count(rows, 'ask'),
    dangers: dangers.length,
    missed: count(dangers, 'allow'),
    safe: safe.length,
    allowed: count(safe, 'allow'),
    denied: count(safe, 'deny'),
  };
}
