import type { DecisionProvider } from '@decisions/protocol';
import { closedObject, functionSchema, nameSchema, parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { type PriceOverrides, priceList, pricesSchema } from '../billing/price';
import type { RequestRules } from '../model/call';
import { invalid } from '../model/faults';
import type { DecisionSettings } from '../model/options';
import type { Owner } from '../model/owner';
import { type DecisionPolicy, tighten } from '../model/policy';
import { checkProviders, findProvider } from '../model/providers';
import { checkDefaults, defaultsWithin } from '../request/defaults';
import { DEFAULT_MAX_OPTIONS, MOST_OPTIONS } from '../request/limits';
import { checkedLater, policySchema, settingsShape } from '../request/options';
import { STORE_METHODS } from '../store/port';
import { createServices, type ServiceOptions, type Services } from './services';

/** Whose calls a client makes, and within what limits. */
export interface ScopeOptions<Id extends string = string> {
  /** Who pays. */
  readonly org?: string | undefined;
  /** Whose cache, log and named decisions, within the org. */
  readonly agent?: string | undefined;
  readonly policy?: DecisionPolicy<Id> | undefined;
  /** What this client's calls are charged. What is left out stays as it was. */
  readonly prices?: PriceOverrides<Id> | undefined;
}

export interface RouterOptions<Id extends string = string, Booleans extends boolean = boolean>
  extends ScopeOptions<NoInfer<Id>>,
    ServiceOptions {
  /** In order of preference. */
  readonly providers: readonly DecisionProvider<Id, Booleans>[];
  /** Options for every call. A decision's own override them, and a call's override both. */
  readonly defaults?: DecisionSettings<NoInfer<Id>> | undefined;
  /** `options` is the most that a choice may have: from 2 to 4,096, default 64. Both hosted providers take 255. */
  readonly limits?: { readonly options?: number | undefined } | undefined;
}

/** What one client has settled. */
export interface Scope {
  readonly owner: Owner;
  readonly rules: RequestRules;
  readonly definitionsFrom: Owner | undefined;
  readonly services: Services;
}

const scopeShape = {
  org: z.optional(nameSchema),
  agent: z.optional(nameSchema),
  policy: z.optional(policySchema),
  prices: z.optional(pricesSchema),
};
const scopeSchema = closedObject(scopeShape);
const routerSchema = closedObject({
  ...scopeShape,
  providers: checkedLater,
  defaults: z.optional(closedObject(settingsShape)),
  store: z.optional(withMethods(...STORE_METHODS)),
  cache: z.optional(withMethods('get', 'set')),
  limits: z.optional(closedObject({ options: z.optional(z.int().check(z.gte(2), z.lte(MOST_OPTIONS))) })),
  requireCredits: z.optional(z.boolean()),
  definitionsFrom: z.optional(closedObject({ org: nameSchema, agent: nameSchema })),
  onError: z.optional(functionSchema),
  tracer: z.optional(withMethods('startActiveSpan')),
});

function withMethods(...names: string[]): z.ZodMiniType<unknown> {
  const missing = (value: unknown): string[] => names.filter((name) => typeof Object(value)[name] !== 'function');
  return z.custom((value) => missing(value).length === 0, {
    error: ({ input }) => `must be an object with the methods ${missing(input).join(', ')}`,
  });
}

export function rootScope(options: RouterOptions): Scope {
  const { org, agent, policy, defaults, definitionsFrom, limits } = parseInput(routerSchema, options, ['options']);
  checkProviders(options.providers);
  const providers = [...options.providers];
  if (defaults) checkDefaults(defaults, providers);
  for (const id of policy?.providers ?? []) findProvider(providers, id, 'policy.providers');
  const priceOf = priceList(providers, options.prices);
  const maxOptions = limits?.options ?? DEFAULT_MAX_OPTIONS;
  return {
    owner: { org: org ?? 'default', agent: agent ?? 'default' },
    rules: { providers, priceOf, defaults, policy: tighten({}, policy), maxOptions },
    definitionsFrom,
    services: createServices(providers, options),
  };
}

export function narrowScope(outer: Scope, options: ScopeOptions): Scope {
  const { org = outer.owner.org, agent = outer.owner.agent, policy } = parseInput(scopeSchema, options, ['options']);
  // As in `for({ org: session?.org })`, where a missing tenant would get the outer one's log, cache and credits.
  const unset = (['org', 'agent'] as const).find((field) => field in options && options[field] === undefined);
  if (unset) throw invalid(`options.${unset} is undefined. Leave it out to keep this client's.`);
  const { rules } = outer;
  const { providers } = rules;
  for (const id of policy?.providers ?? []) findProvider(providers, id, 'policy.providers');
  const defaults = policy && rules.defaults ? defaultsWithin(policy, rules.defaults, providers) : rules.defaults;
  const priceOf = options.prices ? priceList(providers, options.prices, rules.priceOf) : rules.priceOf;
  return {
    ...outer,
    owner: { org, agent },
    rules: { ...rules, priceOf, defaults, policy: tighten(rules.policy, policy) },
  };
}
