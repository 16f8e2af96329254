import { malformed, readErrorBody, statusFailure } from '@decisions/http';
import {
  contentText,
  type DecisionAnswer,
  DecisionError,
  type DecisionProvider,
  type DecisionQuestion,
  type DecisionRequest,
  type Level,
  matchResponse,
  type ProviderAbilities,
  type ProviderPrice,
  parseRequest,
  redact,
} from '@decisions/protocol';
import { checkOptionNames, mapMembers } from '@decisions/protocol/internal';
import type { AiAnswer, AiQuestion, AiResult, AiSdkModel, AiStatePart } from './model';

const AI_TYPE_BY_KIND = { odds: 'boolean', choice: 'choice', score: 'score' } as const;
const KINDS = ['odds', 'choice', 'score'] as const;

export interface AiSdkProviderOptions<Id extends string = string> {
  /** Default: the model's `provider`. */
  readonly id?: Id | undefined;
  /** Default: 0 actions. */
  readonly price?: ProviderPrice | undefined;
  /** What the model offers beyond its kinds of question, which the AI SDK does not tell. Default: nothing. */
  readonly abilities?: Pick<ProviderAbilities, 'images' | 'regions' | 'zeroRetention'> | undefined;
}

/** Makes a provider of any AI SDK decision model. */
export function fromAiSdk<const Id extends string = string>(
  model: AiSdkModel<unknown>,
  options: AiSdkProviderOptions<Id> = {},
): DecisionProvider<NoInfer<Id>> {
  checkOptionNames('fromAiSdk()', options, ['id', 'price', 'abilities']);
  if (typeof model?.doDecide !== 'function' || model.specificationVersion !== 'v4') {
    throw new DecisionError('decision_invalid', 'fromAiSdk() takes a v4 model, as provider.decisionModel(id) gives.');
  }
  const { id = model.provider as Id, price = { actions: 0 }, abilities } = options;
  const questions = KINDS.filter((kind) => model.supportedQuestionTypes.includes(AI_TYPE_BY_KIND[kind]));
  return {
    id,
    models: [model.modelId],
    source: model.provider,
    price,
    abilities: { ...abilities, questions },
    async decide(input, { signal } = {}) {
      const request = parseRequest(input);
      const call = {
        state: toParts(request),
        questions: mapMembers(request.questions, toQuestion),
        abortSignal: signal,
      };
      try {
        // Not through experimental_decide, which retries, and fails a whole call for one refusal.
        return matchResponse(request, toReply(await model.doDecide(call)));
      } catch (error) {
        signal?.throwIfAborted();
        const failure = toFailure(error, (text) => redact(text, [request.state]));
        throw new DecisionError(failure.code, `${id} failed. ${failure.message}`, { ...failure, provider: id });
      }
    },
  };
}

function toParts({ state, images = [] }: DecisionRequest): AiStatePart[] {
  return [
    typeof state === 'string' ? { type: 'text', text: state } : { type: 'json', value: state },
    ...images.map(
      ({ data, mimeType }) => ({ type: 'file', mediaType: mimeType, data: { type: 'data', data } }) as const,
    ),
  ];
}

function toQuestion(question: DecisionQuestion): AiQuestion {
  const { instructions } = question;
  switch (question.type) {
    case 'odds': {
      const { criteria } = question;
      return { type: 'boolean', instructions, criteria: criteria && { true: criteria.yes, false: criteria.no } };
    }
    case 'choice':
      return { type: 'choice', instructions, criteria: question.options };
    case 'score':
      return { type: 'score', instructions, criteria: question.levels.map(levelText) };
  }
}

function levelText(level: Level): string {
  return typeof level === 'string' ? level : [level.label, contentText(level.description)].filter(Boolean).join(': ');
}

function toReply({ answers, usage, response, providerMetadata = {} }: AiResult<unknown>): object {
  // Each vendor files it under its own name.
  const confidences = new Map(
    Object.values(providerMetadata).flatMap(({ confidence }) => Object.entries(confidence ?? {})),
  );
  return {
    id: response?.id,
    model: response?.modelId,
    answers: mapMembers(answers, (answer, id) => ({
      value: toValue(answer),
      providerConfidence: confidences.get(id) ?? undefined,
    })),
    usage: { inputTokens: usage?.inputTokens, outputTokens: usage?.outputTokens },
  };
}

function toValue(answer: AiAnswer): DecisionAnswer<unknown, number>['value'] {
  switch (answer.type) {
    case 'boolean':
      return { type: 'odds', odds: answer.probability };
    case 'choice':
      return answer;
    case 'score': {
      const { score, probabilities: byLevel } = answer;
      return { type: 'score', score, probabilities: byLevel && Object.keys(byLevel).map((_, level) => byLevel[level]) };
    }
    case 'refusal':
      return { type: 'refused' };
    default:
      throw malformed('it has an answer of an unknown kind');
  }
}

interface AiError {
  readonly name?: string;
  readonly message?: string;
  readonly statusCode?: number;
  readonly responseHeaders?: Record<string, string>;
  readonly responseBody?: string;
}

/** The original is dropped: the AI SDK's errors hold the whole request. */
function toFailure(error: unknown, scrub: (text: string) => string): DecisionError {
  if (error instanceof DecisionError) return error;
  const {
    name,
    message,
    statusCode: status,
    responseHeaders: headers = {},
    responseBody = '',
  }: AiError = Object(error);
  if (status !== undefined) {
    if (status < 300) return malformed('the AI SDK could not read it');
    // The model keeps its key to itself, so an echo of it could not be found and removed.
    const withheld = (): string => "the server's text is withheld, since it could hold the key.";
    return statusFailure({ status, headers, text: '' }, readErrorBody(responseBody), withheld);
  }
  const text = scrub(String(message ?? error));
  switch (name) {
    case 'AI_LoadAPIKeyError':
      return new DecisionError('decision_disabled', text, { reason: 'disabled' });
    case 'AI_InvalidArgumentError':
    case 'AI_UnsupportedFunctionalityError':
      return new DecisionError('decision_rejected', text);
    default:
      return new DecisionError('decision_unavailable', text, {
        reason: name === 'AI_APICallError' ? 'network' : 'provider_error',
      });
  }
}
