import { type Content, DecisionError, type ProviderQuestion } from '@decisions/protocol';
import { formatPath } from '@decisions/protocol/internal';
import type { Answer } from '../answerer';
import type { Models } from '../models';
import { probabilitiesOf, softmax, toAnswer } from '../probabilities';
import { correctedScores, toInput } from './correction';
import { digestOf, stateDigest, wordingDigest } from './digests';
import { correctionOf, type Learned, parseLearned } from './learned-file';

/** Turns the unlearned answer about a state into the learned one. */
type Corrector = (unlearned: Answer, state: Content, embedding: Float64Array) => Answer;

export interface OpenLearned {
  /** Of all that is learned. Absent if that is nothing. */
  readonly digest: string | undefined;
  /** `named` is the model that the call names. */
  find(question: ProviderQuestion, named: string | undefined): Corrector | undefined;
}

/** Checks each learned model, and that they fit `models` and each other. */
export function openLearned(inputs: readonly Learned[], models: Models): OpenLearned {
  if (!Array.isArray(inputs)) throw invalid('local() learned must be a list, as in learned: [learned].');
  const files = new Map<string, Learned>();
  for (const [index, input] of inputs.entries()) {
    const file = parseLearned(input, ['learned', index]);
    const needed = [file.embeddingModel, ...file.questions.map(({ model }) => model)];
    const missing = needed.find((name) => !models.names.includes(name));
    if (missing)
      throw invalid(`learned[${index}] was made for ${missing}, and this provider runs ${models.names.join(' and ')}.`);
    if (file.questions.length > 0) files.set(file.digest, file);
  }

  const correctors = new Map<string, (question: ProviderQuestion) => Corrector>();
  for (const each of [...files.values()].flatMap(({ questions }) => questions)) {
    const key = `${each.wording} ${each.model}`;
    if (correctors.has(key))
      throw invalid(
        `The wording of ${formatPath([each.question])} was learned twice. Give local() one of the two, or learn from all the labels at once.`,
      );
    const [correction, taught] = [correctionOf(each), new Set(each.taught)];
    correctors.set(key, (question) => (unlearned, state, embedding) => {
      const input = toInput(question.type, probabilitiesOf(unlearned) as number[], embedding);
      if (input.features.length !== correction.weights[0]?.length)
        throw invalid(`${models.embeddingName} is no longer the model that the labels were learned with. Learn again.`);
      const answer = toAnswer(question, softmax(correctedScores(input, correction), correction.temperature));
      return taught.has(stateDigest(state, question)) ? { ...answer, taught: true } : answer;
    });
  }
  return {
    digest: files.size > 0 ? digestOf([...files.keys()].sort()) : undefined,
    find: (question, named) =>
      files.size > 0
        ? correctors.get(`${wordingDigest(question)} ${models.nameFor(question.type, named)}`)?.(question)
        : undefined,
  };
}

function invalid(message: string): DecisionError {
  return new DecisionError('decision_invalid', message, { provider: 'local' });
}
