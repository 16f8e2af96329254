export type { BatchItem, BatchOptions } from './batch/batch';
export type { DecisionClient, RouteExplanation } from './client/client';
export { createRouter } from './client/create-router';
export type { RouterOptions } from './client/scope';
export type { LogPage } from './log/logs';
export type { LogQuery } from './log/query';
export type { LogRow } from './log/row';
export type { DecisionUsageRow, UsageRow } from './log/usage';
export type { Calibration } from './named/calibration';
export { type DecisionDefinition, defineDecision } from './named/definition';
export type { DecisionVersion } from './named/definitions';
export type { Threshold } from './named/thresholds';
export type { DecisionOptions, DecisionRequest, DecisionSettings, RunOptions } from './request/options';
export type { DecisionPolicy } from './request/policy';
export type {
  ChoiceQuestion,
  DecisionQuestion,
  DecisionQuestions,
  DecisionState,
  OddsQuestion,
  ScoreQuestion,
} from './request/question';
export type {
  BooleanAnswer,
  ChoiceAnswer,
  DecisionAnswer,
  OddsAnswer,
  RefusedAnswer,
  ScoreAnswer,
} from './result/answer';
export type { DecisionResult, RoutingRule } from './result/result';
export type { Label } from './result/verdict';
export type { ReviewItem } from './review/reviews';
export type { EndpointHealth } from './routing/breaker';
export { memoryStore } from './store/memory';
export type {
  AnswerTotals,
  DecisionCache,
  DecisionStore,
  DecisionUsageTotals,
  DefinitionKey,
  HoldRequest,
  LogEntry,
  LogFilter,
  OrgCredit,
  ReviewPage,
  StoredDefinition,
  StoredRow,
  UsageTotals,
} from './store/port';
