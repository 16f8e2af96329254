import { parseInput } from '@decisions/protocol/internal';
import { batch } from './batch/batch';
import { creditsOf } from './billing/credits';
import { validate } from './call';
import type { DecisionClient, RouteExplanation } from './client';
import { decide } from './decide';
import { known } from './known';
import { logsOf } from './log/logs';
import { parseDefinition } from './named/definition';
import { definitionsOf } from './named/definitions';
import { overridden, runRequest } from './named/run';
import { type DecisionOptions, optionsSchema } from './options';
import { builders } from './question';
import { route } from './route';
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
        ? decide(scope, () => first)
        : askOne(scope, first, question, options)) as never,
    run: (decision: unknown, state: unknown, options?: unknown) =>
      decide(scope, (trail) => runRequest(scope, trail, decision, state, options)) as never,
    batch: (decision, states, options) => batch(scope, decision, states, options) as never,
    explain: (first: unknown, state?: unknown, options: DecisionOptions = {}) =>
      explain(scope, state === undefined ? first : { ...overridden(parseDefinition(first), options), state }),
    for: (options) => clientFor(narrowScope(scope, options)),
    health: services.breakers.health,
    credits: creditsOf(scope),
    logs: logsOf(scope),
    definitions: definitionsOf(scope),
    close: () => closeServices(services),
  };
}

async function askOne(scope: Scope, state: unknown, answer: unknown, options: unknown = {}): Promise<unknown> {
  const request = (): object => ({ ...parseInput(optionsSchema, options, ['options']), state, questions: { answer } });
  return (await decide(scope, request)).answers.answer;
}

function explain({ providers, policy }: Scope, request: unknown): RouteExplanation {
  const { first, rule, fallback, zeroRetention } = route(validate(request, policy), providers, policy);
  const { provider, model, region } = first;
  return known({ provider: provider.id, model, rule, fallback: fallback?.provider.id, region, zeroRetention });
}
