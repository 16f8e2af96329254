import type { DecisionResult } from '@decisions/protocol';
import type { DecisionQuestions } from '../request/question';

export type { DecisionResult, RoutingRule } from '@decisions/protocol';
export type { Fallback } from '@decisions/protocol/internal';

export type AnyResult = DecisionResult<DecisionQuestions, string, true>;
