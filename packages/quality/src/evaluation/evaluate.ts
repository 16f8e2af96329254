import type { ProviderQuestions } from '@decisions/protocol/internal';
import type { DecisionClient, DecisionDefinition, DecisionQuestions } from '@decisions/router';
import { type Evaluation, evaluationOf } from './evaluation';
import type { Example } from './example';
import { type AnyClient, type EvaluationOptions, isSwitchedOff, planTrial, runTrial } from './trial';

/**
 * Scores a decision against labels, on the first provider of its route that is switched on. The labels are checked before
 * anything is spent. A call that fails is one example's outcome; it rejects if the batch stops, or nothing is answered.
 */
export async function evaluate<
  Id extends string,
  Booleans extends boolean,
  Questions extends ProviderQuestions = DecisionQuestions,
  Labelled extends keyof Questions = keyof Questions,
>(
  client: DecisionClient<Id, Booleans>,
  decision: string | DecisionDefinition<Questions>,
  examples: readonly Example<NoInfer<Questions>, Labelled>[],
  options: EvaluationOptions<NoInfer<Id>> = {},
): Promise<Evaluation<Labelled>> {
  const trial = await planTrial(client as AnyClient, decision, examples, options);
  let firstError: unknown;
  for (const pin of trial.pins) {
    try {
      return evaluationOf(trial, await runTrial(trial, pin)) as Evaluation<Labelled>;
    } catch (error) {
      if (!isSwitchedOff(error)) throw error;
      firstError ??= error;
    }
  }
  throw firstError;
}
