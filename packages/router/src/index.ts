export type { BooleanAnswer, ChoiceAnswer, DecisionAnswer, OddsAnswer, RefusedAnswer, ScoreAnswer } from './answer';
export type { BatchItem, BatchOptions } from './batch/batch';
export type { Credits } from './billing/credits';
export type { EndpointHealth } from './breaker';
export type { DecisionClient, RouteExplanation } from './client';
export { createRouter } from './create-router';
export type { LogPage, LogQuery, Logs, UsageRow } from './log/logs';
export type { LoggedError, LoggedState, LogRow } from './log/row';
export type { Calibration } from './named/calibration';
export { type DecisionDefinition, defineDecision } from './named/definition';
export type { DecisionVersion, Definitions } from './named/definitions';
export type { RunOptions } from './named/run';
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
export { memoryStore } from './store/memory';
export type {
  DecisionCache,
  DecisionStore,
  DefinitionKey,
  LogEntry,
  LogFilter,
  StoredDefinition,
  StoredRow,
  UsageTotals,
} from './store/port';
export type { Tracer } from './tracing';
