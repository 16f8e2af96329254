import { batch } from '../batch/batch';
import { decide } from '../call/path';
import { creditsOf } from '../ledger/credits';
import { logsOf } from '../log/logs';
import { definitionsOf } from '../named/definitions';
import { builders } from '../request/question';
import { resultOrThrow } from '../result/to-result';
import { reviewsOf } from '../review/reviews';
import type { DecisionClient } from './client';
import { explain } from './explain';
import { narrowScope, type RouterOptions, rootScope, type Scope } from './scope';
import { closeServices } from './services';

/** A client over exactly the providers given. It reads nothing from the environment. */
export function createRouter<Id extends string, Booleans extends boolean = false>(
  options: RouterOptions<Id, Booleans>,
): DecisionClient<NoInfer<Id>, NoInfer<Booleans>> {
  return clientFor(rootScope(options)) as never;
}

function clientFor(scope: Scope): DecisionClient {
  const { services } = scope;
  return {
    ...builders,
    ask: (first: unknown, question?: unknown, options?: unknown) =>
      (question === undefined && options === undefined
        ? decide(scope, { form: 'request', request: first }).then(resultOrThrow)
        : askOne(scope, first, question, options)) as never,
    run: (decision: unknown, state: unknown, options?: unknown) =>
      decide(scope, { form: 'decision', decision, state, options }).then(resultOrThrow) as never,
    batch: (decision, states, options) => batch(scope, decision, states, options) as never,
    explain: (first: unknown, state?: unknown, options?: unknown) => explain(scope, first, state, options),
    for: (options) => clientFor(narrowScope(scope, options)),
    health: services.breakers.health,
    providers: () => scope.providers.map(({ id, models, source }) => ({ id, models: [...models], source })),
    credits: creditsOf(scope),
    logs: logsOf(scope),
    definitions: definitionsOf(scope),
    reviews: reviewsOf(scope),
    close: () => closeServices(services),
  };
}

async function askOne(scope: Scope, state: unknown, question: unknown, options: unknown): Promise<unknown> {
  return resultOrThrow(await decide(scope, { form: 'question', state, question, options })).answers.answer;
}
