import type { ProviderQuestions } from './question';
import type { DecisionImage } from './request';
import type { DecisionResult } from './result';

/** Anything that can `ask`, such as an SDK client. `Booleans` is whether it may give a bare yes or no in place of odds. */
export interface DecisionAsker<Booleans extends boolean = false> {
  ask<const Questions extends ProviderQuestions>(request: {
    /** Text, or an object that is sent as JSON. */
    readonly state: string | object;
    readonly questions: Questions;
    readonly images?: readonly DecisionImage[] | undefined;
    readonly signal?: AbortSignal | undefined;
  }): Promise<DecisionResult<Questions, string, Booleans>>;
}
