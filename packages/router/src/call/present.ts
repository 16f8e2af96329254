import { levelLabels, type ProviderAnswer, type ProviderQuestion } from '@decisions/protocol';
import { mapMembers, setOwn, withoutUndefined } from '@decisions/protocol/internal';
import { type AnyAnswer, totalInputTokens } from '../model/answer';
import type { Call } from '../model/call';
import { cutOffsInForce, judge } from '../model/gate';
import type { AnsweredBy } from '../model/holding';
import { levelsInForce, withLevels } from '../model/levels';
import type { Reply, Success } from '../model/record';
import { type Thresholds, thresholdsOf, withThresholds } from '../model/thresholds';

const FLOAT_NOISE = 1e-9;

/** Turns a matched response into the answers that callers see, and prices it. */
export function present(call: Call, reply: Reply): Success {
  const { request, minConfidence } = call;
  const { response, target, cachedFrom } = reply;
  const cached = cachedFrom !== undefined;
  const given = mapMembers(request.questions, (question, id): AnyAnswer => {
    const reported = response.answers[id] as ProviderAnswer;
    const answer = presentOne(question, reported, minConfidence);
    return reported.taught && answer.type !== 'refused' ? { ...answer, taught: true } : answer;
  });
  const answeredBy = { provider: target.provider.id, model: response.model, source: target.source };
  const answers = call.levelCalibration ? withLevels(given, call, answeredBy) : given;
  const cutOffs =
    call.gate && cutOffsInForce(call.gate, request, answeredBy, target.provider.abilities.weakAnswers ?? false);
  // Cut-offs that were calibrated for these answers are the calibration that a gate requires.
  const hasOwnCalibration = cutOffs && Object.values(cutOffs).every(({ maxMissed }) => maxMissed !== undefined);
  const isCalibrated = call.calibration !== undefined || (call.requireCalibration && !hasOwnCalibration);
  const thresholds = isCalibrated
    ? thresholdsOf(call, answeredBy)
    : call.review && uncalibratedThresholds(call, answeredBy);
  const judged = isCalibrated && thresholds ? withThresholds(answers, thresholds) : answers;
  return {
    kind: 'answered',
    provider: answeredBy.provider,
    source: answeredBy.source,
    model: answeredBy.model,
    requestId: response.id,
    readsNamedPart: target.provider.abilities.readsNamedPart || undefined,
    answers: judged,
    thresholds,
    gate: cutOffs && judge(cutOffs, judged),
    cachedFrom,
    inputTokens: cached ? 0 : totalInputTokens(response.usage),
    actions: cached ? 0 : target.price.actions,
  };
}

/** Without a calibration, a yes-or-no is never uncertain. */
function uncalibratedThresholds(call: Call, answeredBy: AnsweredBy): Thresholds {
  return mapMembers(call.request.questions, ({ type }, id) => {
    const threshold = type === 'odds' ? 0 : call.minConfidence;
    return withoutUndefined({ threshold, cutPoints: levelsInForce(call, id, answeredBy)?.cutPoints });
  });
}

function presentOne(question: ProviderQuestion, answer: ProviderAnswer, minConfidence: number): AnyAnswer {
  const { value, providerConfidence: confidence } = answer;
  const uncertain = confidence === undefined || confidence < minConfidence;
  if (question.type === 'choice' && value.type === 'choice') {
    const { choice, probabilities: reported } = value;
    const labels = Object.keys(question.options);
    const inOrder = reported && labels.map((label) => reported[label] as number);
    const probabilities = inOrder && distribution(labels, inOrder);
    return withoutUndefined({ type: 'choice', choice, confidence, probabilities, uncertain });
  }
  if (question.type === 'score' && value.type === 'score') {
    const labels = levelLabels(question);
    const probabilities = value.probabilities && distribution(labels, value.probabilities);
    const level = labels[Math.round(value.score)] as string;
    return withoutUndefined({ type: 'score', score: value.score, level, confidence, probabilities, uncertain });
  }
  return { ...value } as AnyAnswer;
}

function distribution(labels: readonly string[], reported: readonly number[]): Readonly<Record<string, number>> {
  const sum = reported.reduce((total, probability) => total + probability, 0);
  const scale = Math.abs(sum - 1) > FLOAT_NOISE ? sum : 1;
  const byLabel: Record<string, number> = {};
  labels.forEach((label, index) => {
    setOwn(byLabel, label, (reported[index] as number) / scale);
  });
  return byLabel;
}
