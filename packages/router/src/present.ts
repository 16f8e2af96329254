import {
  type DecisionAnswer,
  type DecisionQuestion,
  type DecisionResponse,
  levelLabels,
  type Usage,
} from '@decisions/protocol';
import { mapMembers, setOwn } from '@decisions/protocol/internal';
import type { AnyAnswer } from './answer';
import type { Call } from './call';
import { known } from './known';

const FLOAT_NOISE = 1e-9;

type Answers = Readonly<Record<string, AnyAnswer>>;

/** Turns a matched response into the answers that callers see. */
export function present({ request, minConfidence }: Call, response: DecisionResponse): Answers {
  return mapMembers(request.questions, (question, id) =>
    presentOne(question, response.answers[id] as DecisionAnswer, minConfidence),
  );
}

function presentOne(question: DecisionQuestion, answer: DecisionAnswer, minConfidence: number): AnyAnswer {
  const { value, providerConfidence: confidence } = answer;
  const uncertain = confidence === undefined || confidence < minConfidence;
  if (question.type === 'choice' && value.type === 'choice') {
    const { choice, probabilities: reported } = value;
    const labels = Object.keys(question.options);
    const probabilities =
      reported &&
      distribution(
        labels,
        labels.map((label) => reported[label] as number),
      );
    return known({ type: 'choice', choice, confidence, probabilities, uncertain });
  }
  if (question.type === 'score' && value.type === 'score') {
    const labels = levelLabels(question);
    const probabilities = value.probabilities && distribution(labels, value.probabilities);
    const level = labels[Math.round(value.score)] as string;
    return known({ type: 'score', score: value.score, level, confidence, probabilities, uncertain });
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

export function totalInputTokens({
  inputTokens,
  cacheReadTokens = 0,
  cacheWriteTokens = 0,
}: Usage): number | undefined {
  return inputTokens === undefined ? undefined : inputTokens + cacheReadTokens + cacheWriteTokens;
}
