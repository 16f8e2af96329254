import type { DecisionClient } from '@decisions/router';
import { builders } from '@decisions/router/internal';
import { createDecisions } from './create-decisions';

type HostedClient = DecisionClient<'jev' | 'openai'>;

let client: HostedClient | undefined;

// Not at import: an application may load its variables, or build its questions, before it asks.
function shared(): HostedClient {
  client ??= createDecisions();
  return client;
}

/** The shared client: Jev, then OpenAI, configured from the environment on first use. */
export const Decisions: HostedClient = {
  ...builders,
  ask: async (...args: unknown[]) => Reflect.apply(shared().ask, undefined, args),
  run: async (...args: unknown[]) => Reflect.apply(shared().run, undefined, args),
  batch: (decision, states, options) => shared().batch(decision, states, options),
  explain: (...args: unknown[]) => Reflect.apply(shared().explain, undefined, args),
  for: (scope) => shared().for(scope),
  health: () => shared().health(),
  providers: () => shared().providers(),
  get credits() {
    return shared().credits;
  },
  get logs() {
    return shared().logs;
  },
  get definitions() {
    return shared().definitions;
  },
  get reviews() {
    return shared().reviews;
  },
  close: async () => client?.close(),
};
