export type { BooleanAnswer, ChoiceAnswer, DecisionAnswer, OddsAnswer, RefusedAnswer, ScoreAnswer } from './answer';
export type { ClientOf, DecisionClient, RouteExplanation } from './client';
export { createRouter } from './create-router';
export type { DecisionOptions, DecisionRequest, DecisionSettings, LogState } from './options';
export type { DecisionPolicy } from './policy';
export type {
  ChoiceQuestion,
  DecisionQuestion,
  DecisionQuestions,
  DecisionState,
  Level,
  OddsQuestion,
  QuestionBuilders,
  ScoreQuestion,
} from './question';
export { builders } from './question';
export type { DecisionResult, Fallback, RoutingRule } from './result';
export type { RouterOptions, ScopeOptions } from './scope';
