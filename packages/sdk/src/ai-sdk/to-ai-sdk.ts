import { DecisionError, type DecisionImage, levelLabels } from '@decisions/protocol';
import { mapMembers, withoutUndefined } from '@decisions/protocol/internal';
import type {
  DecisionAnswer,
  DecisionClient,
  DecisionQuestion,
  DecisionQuestions,
  DecisionResult,
  DecisionSettings,
} from '@decisions/router';
import { bindingPrivacy } from '@decisions/router/internal';
import type { AiAnswer, AiInput, AiMetadata, AiQuestion, AiSdkModel, AiStatePart } from './model';

/**
 * Makes a client the `model` of `experimental_decide`. `providerOptions.decisions` overrides `settings` for one call.
 * Its errors are `DecisionError`s, which the AI SDK does not retry. It has no place for a bare yes or no.
 */
export function toAiSdk<Id extends string>(
  client: DecisionClient<Id>,
  settings: DecisionSettings<NoInfer<Id>> = {},
): AiSdkModel {
  return {
    specificationVersion: 'v4',
    provider: 'decisions',
    modelId: settings.model ?? settings.provider ?? 'auto',
    supportedQuestionTypes: ['boolean', 'choice', 'score'],
    async doDecide(call) {
      const questions = mapMembers(call.questions, toQuestion);
      // An override that is undefined must not lift a region or zero retention.
      const overrides: DecisionSettings<Id> = withoutUndefined({ ...call.providerOptions?.decisions });
      const options = { ...settings, ...overrides };
      // The client sees one set of options, in which a pin would override the other side's region or retention.
      const policy = bindingPrivacy(options, [settings, overrides]);
      const isBound = options.provider && (policy.region || policy.zeroRetention);
      const result = await (isBound ? client.for({ policy }) : client).ask({
        ...options,
        state: toState(call.state),
        images: call.state.flatMap((part) => (part.type === 'file' ? toImage(part) : [])),
        questions,
        signal: call.abortSignal,
      });
      const answers = mapMembers(result.answers, (answer, id) => toAnswer(answer, questions[id] as DecisionQuestion));
      const decimals = Object.values(answers).every(fitsTwoDecimals) ? 2 : 1;
      return {
        answers,
        rounding: { probabilityDecimals: decimals, scoreDecimals: decimals },
        usage: result.usage,
        warnings: (['maxOutputTokens', 'reasoning'] as const)
          .filter((feature) => call[feature] !== undefined)
          .map((feature) => ({ type: 'unsupported', feature })),
        providerMetadata: { decisions: toMetadata(result) },
        response: { id: result.decisionId, modelId: result.model },
      };
    },
  };
}

function toMetadata(result: DecisionResult<DecisionQuestions, string, boolean>): AiMetadata {
  const { answers, provider, rule, fallback, cached, actions, costUsd } = result;
  const weighed = Object.entries(answers).flatMap(([id, answer]) =>
    answer.type === 'choice' || answer.type === 'score' ? [{ id, ...answer }] : [],
  );
  const confidence = Object.fromEntries(weighed.map((answer) => [answer.id, answer.confidence]));
  const uncertain = Object.fromEntries(weighed.map((answer) => [answer.id, answer.uncertain]));
  return { confidence, uncertain, provider, rule, fallback: fallback && { ...fallback }, cached, actions, costUsd };
}

/** One structured part stays structured. Several are joined as lines of text. */
function toState(parts: readonly AiStatePart[]): string | object {
  const values = parts.flatMap((part) => (part.type === 'file' ? [] : [part.type === 'text' ? part.text : part.value]));
  const [first] = values;
  if (values.length === 1 && typeof first === 'object' && first !== null) return first;
  return values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join('\n');
}

function toImage({ mediaType, data: { data } }: Extract<AiStatePart, { type: 'file' }>): DecisionImage {
  if (data === undefined)
    throw new DecisionError('decision_invalid', 'A file in the state must be given as its bytes.');
  // Edge runtimes have no Buffer.
  const base64 = typeof data === 'string' ? data : btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
  return { data: base64, mimeType: mediaType };
}

// The client's types ask for text, but it passes structured instructions and descriptions on as they are.
function toQuestion(question: AiQuestion): DecisionQuestion {
  const text = (input: AiInput | null | undefined): string => (input ?? undefined) as string;
  const instructions = text(question.instructions);
  switch (question.type) {
    case 'boolean':
      return {
        type: 'odds',
        instructions,
        criteria: { yes: text(question.criteria?.true), no: text(question.criteria?.false) },
      };
    case 'choice':
      return { type: 'choice', instructions, options: question.criteria as Record<string, string | null> };
    case 'score': {
      const levels = question.criteria.map((level, position) =>
        typeof level === 'string' ? level : { label: String(position), description: text(level) },
      );
      return { type: 'score', instructions, levels };
    }
    default:
      throw new DecisionError('decision_invalid', 'Only boolean, choice and score questions can be asked.');
  }
}

function toAnswer(answer: DecisionAnswer<DecisionQuestion, true>, question: DecisionQuestion): AiAnswer {
  switch (answer.type) {
    case 'odds':
      return { type: 'boolean', probability: answer.odds };
    case 'choice':
      return { type: 'choice', choice: answer.choice, probabilities: answer.probabilities };
    case 'score': {
      const { score, probabilities: byLabel } = answer;
      const labels = question.type === 'score' ? levelLabels(question) : [];
      const byPosition = labels.map((label, position) => [position, byLabel?.[label]]);
      return {
        type: 'score',
        score: Math.min(score, labels.length - 1),
        probabilities: byLabel && Object.fromEntries(byPosition),
      };
    }
    case 'refused':
      return { type: 'refusal' };
    case 'boolean':
      throw new DecisionError(
        'decision_rejected',
        'The AI SDK needs a probability, and the provider gave a bare yes or no.',
      );
  }
}

/**
 * The AI SDK throws away an answer whose numbers disagree by more than the declared rounding. Providers round to two
 * decimals, but some of their sound answers are a little further out than that explains.
 */
function fitsTwoDecimals(answer: AiAnswer): boolean {
  if (!('probabilities' in answer) || !answer.probabilities) return true;
  const shares = Object.values(answer.probabilities);
  if (answer.type === 'choice')
    return Math.max(...shares) - (answer.probabilities[answer.choice] as number) <= 0.0100001;
  const mean = shares.reduce((total, share, level) => total + share * level, 0);
  return Math.abs(mean - answer.score) <= 0.005 * (1 + (shares.length * (shares.length - 1)) / 2) + 1e-7;
}
