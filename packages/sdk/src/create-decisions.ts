import { setting } from '@decisions/http';
import { jev } from '@decisions/jev';
import { openai } from '@decisions/openai';
import { DecisionError, type DecisionProvider } from '@decisions/protocol';
import { createRouter, type DecisionClient, type DecisionStore, type RouterOptions } from '@decisions/router';
import { storeAt } from './store-at';

export interface ClientOptions<Id extends string = 'jev' | 'openai', Booleans extends boolean = false>
  extends Omit<RouterOptions<Id, Booleans>, 'providers' | 'store'> {
  /** In order of preference. Default: `[jev(), openai()]`. */
  readonly providers?: readonly DecisionProvider<Id, Booleans>[] | undefined;
  /** A store, or its address: `sqlite:PATH`, `postgres://…` or `memory`. Default: `DECISIONS_STORE`, else memory. */
  readonly store?: DecisionStore | string | undefined;
}

/** A client of its own. Whatever is not given comes from the environment. */
export function createDecisions<Id extends string = 'jev' | 'openai', Booleans extends boolean = false>(
  options: ClientOptions<Id, Booleans> = {},
): DecisionClient<NoInfer<Id>, NoInfer<Booleans>> {
  const store = options.store ?? setting(undefined, 'DECISIONS_STORE');
  return createRouter<Id, Booleans>({
    ...options,
    providers: options.providers ?? ([jev(), openai()] as never),
    store: typeof store === 'string' ? storeAt(store) : store,
    org: options.org ?? setting(undefined, 'DECISIONS_ORG'),
    agent: options.agent ?? setting(undefined, 'DECISIONS_AGENT'),
    definitionsFrom: options.definitionsFrom ?? definitionsOwner(setting(undefined, 'DECISIONS_DEFINITIONS_FROM')),
  });
}

function definitionsOwner(text: string | undefined): RouterOptions['definitionsFrom'] {
  if (text === undefined) return undefined;
  const [, org, agent = 'default'] = text.match(/^([^/]+)(?:\/([^/]+))?$/) ?? [];
  if (org) return { org, agent };
  throw new DecisionError(
    'decision_invalid',
    'DECISIONS_DEFINITIONS_FROM must be ORG/AGENT, or ORG for its default agent.',
  );
}
