export type { DecisionAttempt } from './attempt';
export type {
  BooleanAnswer,
  ChoiceAnswer,
  ClientAnswer,
  OddsAnswer,
  RefusedAnswer,
  ScoreAnswer,
} from './client-answer';
export { type Content, contentText, type Json } from './content';
export { DecisionError, type DecisionErrorCode, type DecisionErrorDetails } from './error';
export type { FailureReason } from './failure-reason';
export { matchResponse } from './match-response';
export { parseRequest } from './parse-request';
export type { DecideOptions, DecisionProvider, ProviderAbilities, ProviderPrice, QueueTimer } from './provider';
export {
  type ChoiceQuestion,
  type DecisionQuestion,
  type DecisionQuestion as ProviderQuestion,
  type Level,
  levelLabels,
  type OddsQuestion,
  type QuestionKind,
  type ScoreQuestion,
} from './question';
export { redact } from './redact';
export type { DecisionImage, DecisionRequest, DecisionRequest as ProviderRequest, Region } from './request';
export { questionSchema, requestSchema } from './request-schema';
export type {
  BooleanEstimate,
  DecisionAnswer,
  DecisionAnswer as ProviderAnswer,
  DecisionResponse,
  DecisionValue,
  Probability,
  ProviderConfidence,
  ProviderReply,
  ScoreValue,
  Usage,
} from './response';
export { responseSchema } from './response-schema';
export type { DecisionResult, RoutingRule } from './result';
