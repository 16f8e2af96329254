import { batch } from '../batch/batch';
import { creditsOf } from '../billing/credits';
import { decide, type Path } from '../call/path';
import type { CallInput } from '../call/resolve';
import { definitionsOf } from '../definitions/definitions';
import { logsOf } from '../log/logs';
import { reviewsOf } from '../log/reviews/reviews';
import { builders } from '../model/question';
import type { CallRecord } from '../model/record';
import { resultOrThrow } from '../model/to-result';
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
  const { owner, rules, definitionsFrom: from, services } = scope;
  const { store, ledger, writer, catalogue, shadows, callsInFlight, report } = services;
  const definitions = { owner, from, read: catalogue.read };
  const path: Path = { ...services, owner, rules, definitions, place: { lane: services.laneOf(owner.org) } };

  const call = (input: CallInput, terms?: Partial<Path>): Promise<CallRecord> => {
    const recorded = decide(terms ? { ...path, ...terms } : path, input);
    // This one holds no record, since a busy Set keeps its past members alive until the next full collection.
    const ended: Promise<void> = recorded.then((record) => {
      callsInFlight.delete(ended);
      shadows.offer(path, record);
    });
    callsInFlight.add(ended);
    return recorded;
  };
  const askOne = async (state: unknown, question: unknown, options: unknown): Promise<unknown> =>
    resultOrThrow(await call({ form: 'question', state, question, options })).answers.answer;

  return {
    ...builders,
    ask: (first: unknown, question?: unknown, options?: unknown) =>
      (question === undefined && options === undefined
        ? call({ form: 'request', request: first }).then(resultOrThrow)
        : askOne(first, question, options)) as never,
    run: (decision, state, options) =>
      call({ form: 'decision', decision, state, options }).then(resultOrThrow) as never,
    batch: (decision, states, options) => batch(path, call, decision, states, options) as never,
    explain: (first: unknown, state?: unknown, options?: unknown) => explain(rules, first, state, options),
    for: (options) => clientFor(narrowScope(scope, options)),
    health: services.breakers.health,
    providers: () =>
      rules.providers.map(({ id, models, source, abilities: { weakAnswers, readsNamedPart } }) => ({
        id,
        models: [...models],
        source,
        ...(weakAnswers && { weakAnswers }),
        ...(readsNamedPart && { readsNamedPart }),
      })),
    credits: creditsOf(owner.org, rules.policy, store, ledger),
    logs: logsOf(owner, services, report),
    definitions: definitionsOf(definitions, services, rules.maxOptions),
    reviews: reviewsOf(owner, store, writer),
    close: () => closeServices(services),
  };
}
