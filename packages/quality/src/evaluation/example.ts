import { DecisionError, type DecisionQuestion, type DecisionRequest } from '@decisions/protocol';
import { copyInput, type FieldPath, formatPath, isRecord, type ProviderQuestions } from '@decisions/protocol/internal';
import type { DecisionAnswer, DecisionState, Label } from '@decisions/router';
import { checkLabel, choicesOf } from '@decisions/router/internal';

type LabelIn<Answer> = Answer extends { readonly choice: infer Name } | { readonly level: infer Name }
  ? Name
  : Answer extends { readonly type: 'odds' }
    ? boolean
    : never;

/** A state with its right answers. */
export interface Example<
  Questions extends ProviderQuestions = ProviderQuestions,
  Labelled extends keyof Questions = keyof Questions,
> {
  readonly state: DecisionState;
  /** By question id, and at least one. Yes-or-no takes a boolean. A question that is left out is not scored on this state. */
  readonly labels: { readonly [Key in Labelled]?: LabelIn<DecisionAnswer<Questions[Key]>> | undefined };
}

export interface CheckedExample {
  readonly state: DecisionState;
  readonly labels: ReadonlyMap<string, Label>;
}

export function checkExamples(examples: unknown, questions: ProviderQuestions): CheckedExample[] {
  if (!Array.isArray(examples) || examples.length === 0) throw invalid([], 'must be an array of at least one example');
  return Array.from(examples, (example: unknown, index) => {
    if (!isRecord(example) || example.state === undefined || !isRecord(example.labels))
      throw invalid([index], 'must have a state, and labels by question id');
    const labels = Object.entries(example.labels).filter(([, label]) => label !== undefined);
    if (labels.length === 0) throw invalid([index, 'labels'], 'must label at least one question');
    for (const [id, label] of labels) {
      const path = [index, 'labels', id];
      if (!Object.hasOwn(questions, id))
        throw invalid(path, `is not a question of the decision, which has ${Object.keys(questions).join(', ')}`);
      checkLabel(label, choicesOf(questions[id] as DecisionQuestion), formatPath(['examples', ...path]));
    }
    return { state: example.state as DecisionState, labels: new Map(labels as [string, Label][]) };
  });
}

function invalid(path: FieldPath, problem: string): DecisionError {
  return new DecisionError('decision_invalid', `${formatPath(['examples', ...path])} ${problem}.`);
}

/** The state of an answered example as the provider saw it, which is without undefined members, for one. */
export function asSent(state: DecisionState): DecisionRequest['state'] {
  return copyInput({ state }).state as DecisionRequest['state'];
}

/** A label as it is keyed among probabilities, and as people read it. */
export function labelText(label: Label): string {
  if (typeof label === 'string') return label;
  return label ? 'yes' : 'no';
}
