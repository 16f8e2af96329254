import type {
  ClientAnswer,
  DecisionProvider,
  DecisionResult,
  ProviderQuestion,
  Region,
  RoutingRule,
} from '@decisions/protocol';
import type { ProviderQuestions } from '@decisions/protocol/internal';
import type { EndpointHealth } from '../attempts/breaker';
import type { BatchItem, BatchOptions } from '../batch/batch';
import type { Credits } from '../billing/credits';
import type { Definitions } from '../definitions/definitions';
import type { Logs } from '../log/logs';
import type { Reviews } from '../log/reviews/reviews';
import type { AskOptions, DecisionRequest, RunOptions } from '../model/options';
import type { DecisionQuestions, DecisionState, QuestionBuilders } from '../model/question';
import type { DecisionDefinition } from '../model/stored/definition';
import type { ScopeOptions } from './scope';

/** Where a call would go. */
export interface RouteExplanation<Id extends string = string> {
  readonly provider: Id;
  /** The model that would be asked for. Absent when the provider picks its own. */
  readonly model?: string;
  readonly rule: Exclude<RoutingRule, 'fallback'>;
  /** Who would be tried if `provider` were unavailable. */
  readonly fallback?: Id;
  /** The region that `provider` would keep the call in. */
  readonly region?: Region;
  readonly zeroRetention: boolean;
  /** Present when `provider` or `fallback` is switched off: who would really be asked, in order. It can be empty. */
  readonly wouldAsk?: readonly Id[];
  /** Present when the call, the decision or the client's `defaults` makes it other than the default. */
  readonly minConfidence?: number;
  readonly requireCalibration?: true;
  readonly maskSecrets?: true;
}

export type ProviderSummary<Id extends string = string> = Pick<DecisionProvider<Id>, 'id' | 'models' | 'source'> &
  Pick<DecisionProvider['abilities'], 'weakAnswers' | 'readsNamedPart'>;

/** `Id` is the ids of its providers, and `Booleans` whether one of them gives bare yes-or-no judgements. */
export interface DecisionClient<Id extends string = string, Booleans extends boolean = false> extends QuestionBuilders {
  /** Asks up to 64 questions about one state. */
  ask<const Questions extends ProviderQuestions>(
    request: DecisionRequest<Questions, Id>,
  ): Promise<DecisionResult<Questions, Id, Booleans>>;
  /** Asks one question, and returns only its answer. */
  ask<const Question extends ProviderQuestion>(
    state: DecisionState,
    question: Question,
    options?: AskOptions<Id>,
  ): Promise<ClientAnswer<Question, Booleans>>;
  /**
   * Runs a handle as declared, or with `stored` its current stored version. A name runs the agent's current stored
   * version, and then the type argument is trusted, not checked.
   */
  run<Questions extends ProviderQuestions = DecisionQuestions>(
    decision: string | DecisionDefinition<Questions>,
    state: DecisionState,
    options?: RunOptions<Id>,
  ): Promise<DecisionResult<Questions, Id, Booleans>>;
  /**
   * Runs a decision on each state, and yields the outcomes in the input's order. It waits out rate limits and outages.
   * If the budget or the credits run out, or every row is failing, it yields what it had started and then throws.
   */
  batch<State extends DecisionState, Questions extends ProviderQuestions = DecisionQuestions>(
    decision: string | DecisionDefinition<Questions>,
    states: Iterable<State> | AsyncIterable<State>,
    options?: BatchOptions<Id, BatchItem<DecisionResult<Questions, Id, Booleans>, State>>,
  ): AsyncGenerator<BatchItem<DecisionResult<Questions, Id, Booleans>, State>, void>;
  /** Checks and routes a request as `ask` would, without calling anyone. */
  explain(request: DecisionRequest<ProviderQuestions, Id>): RouteExplanation<Id>;
  /** The same, as `run` would. */
  explain(
    decision: DecisionDefinition<ProviderQuestions>,
    state: DecisionState,
    options?: Omit<RunOptions<Id>, 'version' | 'stored'>,
  ): RouteExplanation<Id>;
  /** A client for another org or agent, or under a stricter policy. It shares everything else with this one. */
  for(scope: ScopeOptions<Id>): DecisionClient<Id, Booleans>;
  /** The state of each endpoint's circuit breaker. */
  health(): EndpointHealth<Id>[];
  /** Its providers, in order of preference. */
  providers(): ProviderSummary<Id>[];
  readonly credits: Credits;
  readonly logs: Logs;
  readonly definitions: Definitions;
  readonly reviews: Reviews;
  /** Waits for calls in flight, writes what is pending and releases the store. Rejects if rows cannot be written. */
  close(): Promise<void>;
}
