// Checked by the compiler, and never run: code that was written for 0.1.0, which must go on compiling.
import {
  type BatchItem,
  type BatchOptions,
  type ChoiceQuestion,
  createGate,
  type DecisionAnswer,
  type DecisionClient,
  type DecisionDefinition,
  type DecisionOptions,
  type DecisionQuestion,
  type DecisionQuestions,
  type DecisionRequest,
  type DecisionResult,
  type DecisionState,
  Decisions,
  defineDecision,
  type Gate,
  type GateOptions,
  type OddsQuestion,
  type RouteExplanation,
  type RunOptions,
} from '@decisions/sdk';
import { expectTypeOf, vi } from 'vitest';

declare const inner: DecisionClient;
declare const definition: DecisionDefinition;
declare function audit(decision: string | DecisionDefinition): void;

const wordingOf = (questions: DecisionQuestions): string[] => Object.values(questions).map((each) => each.instructions);

// Instructions and descriptions are text.
expectTypeOf<ChoiceQuestion<'a'>['options']['a']>().toEqualTypeOf<string | null>();
expectTypeOf<GateOptions['question']['instructions']>().toEqualTypeOf<string>();
expectTypeOf<DecisionRequest['questions']>().toEqualTypeOf<DecisionQuestions>();
wordingOf(definition.questions);
wordingOf((await inner.definitions.get('triage')).definition.questions);
audit(defineDecision({ name: 'spam', questions: { spam: Decisions.odds('Spam?') } }));
audit(defineDecision({ name: 'spam', questions: { spam: { type: 'odds', instructions: 'Spam?' } } }));

// So they are in types that are derived from functions.
expectTypeOf<ReturnType<typeof defineDecision>>().toExtend<DecisionDefinition>();
expectTypeOf<Parameters<typeof createGate>[1]>().toExtend<GateOptions>();
expectTypeOf<Parameters<DecisionClient['run' | 'batch' | 'explain']>[0]>().toExtend<string | DecisionDefinition>();
vi.spyOn(inner, 'ask').mockImplementation(async (_, { instructions }) => ({ type: 'odds', odds: instructions.length }));

// Results and answers pass between the default types and those that name their questions.
declare const result: DecisionResult;
export const named: DecisionResult<DecisionQuestions> = result;
export const unnamed: DecisionResult = await inner.run(definition, 'text');

// A test builds its own result.
export const built: DecisionResult = {
  answers: {},
  provider: 'jev',
  rule: 'default',
  usage: {},
  actions: 0,
  durationMs: 1,
  cached: false,
  decisionId: 'dec_1',
};

export function askAll<Questions extends DecisionQuestions>(questions: Questions): Promise<DecisionResult<Questions>> {
  return inner.run(defineDecision({ name: 'all', questions }), 'text');
}

export function gateOn<Question extends OddsQuestion>(question: Question): Gate<DecisionAnswer<Question>> {
  return createGate(inner, { question, allowBelow: 0.1, denyAbove: 0.9 });
}

export const wrapped: DecisionClient = {
  ...inner,
  run: (decision, state, options) => inner.run(decision, state, options),
  batch: (decision, states, options) => inner.batch(decision, states, options),
  for: (scope) => inner.for(scope),
};

export const wrappedByGenerator: DecisionClient = {
  ...inner,
  async *batch(decision, states, options) {
    for await (const item of inner.batch(decision, states, options)) yield item;
  },
};

// The released members keep their types. A client has gained two, which such a class must pass on.
export declare class Implemented implements Omit<DecisionClient, 'providers' | 'reviews'> {
  ask<const Questions extends DecisionQuestions>(
    request: DecisionRequest<Questions>,
  ): Promise<DecisionResult<Questions>>;
  ask<const Question extends DecisionQuestion>(
    state: DecisionState,
    question: Question,
    options?: DecisionOptions,
  ): Promise<DecisionAnswer<Question>>;
  run<Questions extends DecisionQuestions>(
    decision: string | DecisionDefinition<Questions>,
    state: DecisionState,
    options?: RunOptions,
  ): Promise<DecisionResult<Questions>>;
  batch<State extends DecisionState, Questions extends DecisionQuestions = DecisionQuestions>(
    decision: string | DecisionDefinition<Questions>,
    states: Iterable<State> | AsyncIterable<State>,
    options?: BatchOptions<string, BatchItem<DecisionResult<Questions>, State>>,
  ): AsyncGenerator<BatchItem<DecisionResult<Questions>, State>, void>;
  explain(request: DecisionRequest): RouteExplanation;
  explain(decision: DecisionDefinition, state: DecisionState, options?: RunOptions): RouteExplanation;
  definitions: Omit<DecisionClient['definitions'], 'push'> & {
    push: (definition: DecisionDefinition) => Promise<{ name: string; version: number; created: boolean }>;
  };
  odds: DecisionClient['odds'];
  choice: DecisionClient['choice'];
  score: DecisionClient['score'];
  for: DecisionClient['for'];
  health: DecisionClient['health'];
  credits: DecisionClient['credits'];
  logs: DecisionClient['logs'];
  close(): Promise<void>;
}
