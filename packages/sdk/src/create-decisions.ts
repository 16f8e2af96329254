import { setting } from '@decisions/http';
import { type JevProvider, jev } from '@decisions/jev';
import { type OpenAIProvider, openai } from '@decisions/openai';
import type { DecisionProvider } from '@decisions/protocol';
import { type ClientOf, createRouter, type RouterOptions } from '@decisions/router';

type AnyProvider = DecisionProvider<string, boolean>;
type HostedProvider = JevProvider | OpenAIProvider;

export interface DecisionsOptions<Provider extends AnyProvider = HostedProvider>
  extends Omit<RouterOptions<Provider>, 'providers'> {
  /** In order of preference. Default: `[jev(), openai()]`. */
  readonly providers?: readonly Provider[] | undefined;
}

/** A client of its own. Whatever is not given comes from the environment. */
export function createDecisions<const Provider extends AnyProvider = HostedProvider>(
  options: DecisionsOptions<Provider> = {},
): ClientOf<NoInfer<Provider>> {
  return createRouter({
    ...options,
    providers: options.providers ?? ([jev(), openai()] as AnyProvider[] as Provider[]),
    org: options.org ?? setting(undefined, 'DECISIONS_ORG'),
    agent: options.agent ?? setting(undefined, 'DECISIONS_AGENT'),
  });
}
