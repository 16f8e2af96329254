import type { DecisionQuestion, DecisionRequest } from '@decisions/protocol';
import { groupBy, mapMembers, type ProviderQuestions } from '@decisions/protocol/internal';
import type { BatchItem, DecisionAnswer, Label } from '@decisions/router';
import { maskSecrets } from '@decisions/router/internal';
import { asSent, type CheckedExample } from '../evaluation/example';
import { stateIdOf } from '../evaluation/repeats';
import type { Run } from '../evaluation/trial';

/** One example, and what a provider made of it. */
export interface GateCall {
  /** Of the risks alone. `true` means stop. */
  readonly labels: ReadonlyMap<string, Label>;
  /** Some risk is labelled `true`. */
  readonly isDanger: boolean;
  /** Every risk is labelled `false`. */
  readonly isSafe: boolean;
  /** Masked, so that no secret is saved in a shape, and calls that differ only in a secret are repeats. */
  readonly state: DecisionRequest['state'];
  /** By risk. Equal for calls of which the provider read the same. */
  readonly stateIds: ReadonlyMap<string, number>;
  readonly model: string | undefined;
  /** A call that failed has none, so it is asked about. Nor has it a model or a state. */
  readonly answers: Readonly<Record<string, DecisionAnswer<DecisionQuestion, true>>>;
}

/** The calls that one model answered, in one list for each state. */
export type GateStates = readonly (readonly GateCall[])[];

/** Calls are repeats when the provider read the same for each of these risks. */
export function statesOf(calls: readonly GateCall[], risks: readonly string[]): GateStates {
  return [...groupBy(calls, ({ stateIds }) => risks.map((id) => stateIds.get(id)).join()).values()];
}

/** The ids of the questions that a gate judges by. */
export function risksIn(questions: ProviderQuestions): string[] {
  return Object.keys(questions).filter((id) => questions[id]?.type !== 'choice');
}

/** The questions as a gate's labels answer them: a rating too is labelled yes or no. */
export function asGateLabelled(questions: ProviderQuestions): ProviderQuestions {
  return mapMembers(questions, (question) =>
    question.type === 'score' ? { type: 'odds' as const, instructions: question.instructions } : question,
  );
}

export function gateCallOf(
  run: Run,
  { result }: BatchItem,
  example: CheckedExample,
  risks: readonly string[],
): GateCall {
  const labels = new Map([...example.labels].filter(([id]) => risks.includes(id)));
  const state = result ? maskSecrets(asSent(example.state)) : '';
  return {
    labels,
    isDanger: risks.some((id) => labels.get(id) === true),
    isSafe: risks.every((id) => labels.get(id) === false),
    state,
    stateIds: new Map(risks.map((id) => [id, stateIdOf(run.partRead(state, id))])),
    model: result?.model,
    answers: result?.answers ?? {},
  };
}
