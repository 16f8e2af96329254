import { parseInput } from '@decisions/protocol/internal';
import { validate } from './call';
import type { ClientOf, DecisionClient, RouteExplanation } from './client';
import { decide } from './decide';
import { optionsSchema } from './options';
import { known } from './present';
import type { AnyProvider } from './providers';
import { builders } from './question';
import { route } from './route';
import { narrowScope, type RouterOptions, rootScope, type Scope } from './scope';

/** A client over exactly the providers given. It reads nothing from the environment. */
export function createRouter<const Provider extends AnyProvider>(options: RouterOptions<Provider>): ClientOf<Provider> {
  return clientFor(rootScope(options)) as never;
}

function clientFor(scope: Scope): DecisionClient {
  const askOne = async (state: unknown, question: unknown, options: unknown = {}): Promise<unknown> => {
    const request = { ...parseInput(optionsSchema, options, ['options']), state, questions: { answer: question } };
    return (await decide(scope, request)).answers.answer;
  };
  return {
    ...builders,
    ask: (first: unknown, question?: unknown, options?: unknown) =>
      (question === undefined ? decide(scope, first) : askOne(first, question, options)) as never,
    explain: (request) => explain(scope, request),
    for: (options) => clientFor(narrowScope(scope, options)),
  };
}

function explain({ providers, policy }: Scope, request: unknown): RouteExplanation {
  const { first, rule, fallback, zeroRetention } = route(validate(request, policy), providers, policy);
  const { provider, model, region } = first;
  return known({ provider: provider.id, model, rule, fallback: fallback?.provider.id, region, zeroRetention });
}
