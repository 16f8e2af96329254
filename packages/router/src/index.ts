export type { BooleanAnswer, ChoiceAnswer, DecisionAnswer, OddsAnswer, RefusedAnswer, ScoreAnswer } from './answer';
export type { BatchItem, BatchOptions } from './batch/batch';
export type { EndpointHealth } from './breaker';
export type { DecisionClient, RouteExplanation } from './client';
export { createRouter } from './create-router';
export type { LogPage, LogQuery, UsageRow } from './log/logs';
export type { LogRow } from './log/row';
export type { Calibration } from './named/calibration';
export { type DecisionDefinition, defineDecision } from './named/definition';
export type { DecisionVersion } from './named/definitions';
export type { RunOptions } from './named/run';
export type { DecisionOptions, DecisionRequest, DecisionSettings } from './options';
export type { DecisionPolicy } from './policy';
export type {
  ChoiceQuestion,
  DecisionQuestion,
  DecisionQuestions,
  DecisionState,
  OddsQuestion,
  ScoreQuestion,
} from './question';
export type { DecisionResult, RoutingRule } from './result';
export type { RouterOptions } from './scope';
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
