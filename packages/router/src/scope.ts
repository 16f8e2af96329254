import { closed, parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { nameSchema } from './name';
import { later } from './options';
import { type DecisionPolicy, policySchema, tighten } from './policy';
import { type AnyProvider, checkProviders, findProvider } from './providers';

/** Whose calls a client makes, and within what limits. */
export interface ScopeOptions<Id extends string = string> {
  /** Who pays. */
  readonly org?: string | undefined;
  /** Whose cache, log and named decisions, within the org. */
  readonly agent?: string | undefined;
  readonly policy?: DecisionPolicy<Id> | undefined;
}

export interface RouterOptions<Provider extends AnyProvider = AnyProvider>
  extends ScopeOptions<NoInfer<Provider['id']>> {
  /** In order of preference. */
  readonly providers: readonly Provider[];
}

/** Everything that a call needs from its client. */
export interface Scope {
  readonly providers: readonly AnyProvider[];
  readonly org: string;
  readonly agent: string;
  readonly policy: DecisionPolicy;
}

const scopeShape = { org: z.optional(nameSchema), agent: z.optional(nameSchema), policy: z.optional(policySchema) };
const scopeSchema = closed(scopeShape);
const routerSchema = closed({ ...scopeShape, providers: later });

export function rootScope(options: RouterOptions): Scope {
  const { org, agent, policy } = parseInput(routerSchema, options, ['options']);
  checkProviders(options.providers);
  const root = { providers: [...options.providers], org: 'default', agent: 'default', policy: {} };
  return narrowScope(root, { org, agent, policy });
}

export function narrowScope(outer: Scope, options: ScopeOptions): Scope {
  const { org = outer.org, agent = outer.agent, policy } = parseInput(scopeSchema, options, ['options']);
  for (const id of policy?.providers ?? []) findProvider(outer.providers, id, 'policy.providers');
  return { ...outer, org, agent, policy: tighten(outer.policy, policy) };
}
