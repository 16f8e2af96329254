export { type JevOptions, type JevProvider, jev } from '@decisions/jev';
export { type OpenAIOptions, type OpenAIProvider, openai } from '@decisions/openai';
export {
  type DecideOptions,
  DecisionError,
  type DecisionErrorCode,
  type DecisionImage,
  type DecisionProvider,
  type DecisionRequest as ProviderRequest,
  type FailureReason,
  type ProviderReply,
  type Region,
} from '@decisions/protocol';
export type {
  BatchItem,
  BatchOptions,
  BooleanAnswer,
  Calibration,
  ChoiceAnswer,
  ChoiceQuestion,
  DecisionAnswer,
  DecisionCache,
  DecisionClient,
  DecisionDefinition,
  DecisionOptions,
  DecisionPolicy,
  DecisionQuestion,
  DecisionQuestions,
  DecisionRequest,
  DecisionResult,
  DecisionSettings,
  DecisionState,
  DecisionStore,
  DecisionVersion,
  EndpointHealth,
  LogPage,
  LogQuery,
  LogRow,
  OddsAnswer,
  OddsQuestion,
  RefusedAnswer,
  RouteExplanation,
  RoutingRule,
  RunOptions,
  ScoreAnswer,
  ScoreQuestion,
  UsageRow,
} from '@decisions/router';
export { defineDecision, memoryStore } from '@decisions/router';
export { createDecisions, type DecisionsOptions } from './create-decisions';
export { Decisions } from './decisions';
export { createGate, type Gate, type GateOptions, type GateResult } from './gate';
