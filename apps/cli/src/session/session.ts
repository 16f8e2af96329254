import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  createDecisions,
  type DecisionClient,
  type DecisionDefinition,
  type DecisionProvider,
  type DecisionSettings,
  jev,
  openai,
} from '@decisions/sdk';
import { sqlitePath } from '@decisions/sdk/internal-startup';
import type { Command } from 'commander';
import type { CapFlags } from '../flags/cap-flags';
import type { RoutingFlags } from '../flags/routing-flags';
import { print, printJson, say } from '../terminal/output';
import { defaultStore } from './default-store';
import { loadConfig } from './load-config';
import { loadDecision } from './load-decision';
import { loadLocalFor } from './load-local';

const ASKING: readonly string[] = ['run', 'gate', 'batch', 'eval', 'calibrate'];

export interface GlobalOptions {
  readonly config?: string;
  readonly store?: string;
  readonly org?: string;
  readonly agent?: string;
  readonly maxOptions?: number;
  readonly json?: boolean;
}

export interface Session extends GlobalOptions {
  readonly client: DecisionClient;
  readonly providers: readonly DecisionProvider[];
  /** From `--config`. A decision's own settings and the flags override them. */
  readonly defaults: DecisionSettings;
  /** The tenant that the client acts for. */
  readonly org: string;
  readonly agent: string;
  /** Prints a result as JSON, or as lines for people. */
  show(result: unknown, lines: () => readonly string[]): Promise<void>;
  /** The client to ask with. It holds the local model only if these settings name it. */
  clientFor(settings: DecisionSettings): DecisionClient;
  /** Fetches the local model if these settings name it, so that no call's timeout has to cover that. */
  prepare(settings: DecisionSettings & Pick<DecisionDefinition, 'questions'>): Promise<void>;
}

/**
 * Runs a command's work, and then writes whatever it left pending. With `withLocal: false`, the local model's code is
 * loaded only if `--config` names it.
 */
export async function withSession<Result>(
  command: Command,
  work: (session: Session) => Promise<Result>,
  { withLocal = true }: { readonly withLocal?: boolean } = {},
): Promise<Result> {
  const options = command.optsWithGlobals<GlobalOptions & CapFlags & Pick<RoutingFlags, 'learned'>>();
  const config = await loadConfig(options.config);
  const { store = config.store ?? storeFor(command), json } = options;
  const org = options.org ?? config.org ?? (process.env.DECISIONS_ORG?.trim() || 'default');
  const agent = options.agent ?? config.agent ?? (process.env.DECISIONS_AGENT?.trim() || 'default');
  const file = typeof store === 'string' ? sqlitePath(store) : undefined;
  const isNew = file && file !== ':memory:' && !existsSync(file);
  // A mistyped path would otherwise read as an empty log and an unmetered org.
  if (isNew && needsStore(command)) say(`Starting a new store at ${resolve(file)}`);
  const listed: readonly DecisionProvider[] = config.providers ?? [jev(), openai()];
  const learned = options.learned && (await (await import('./learned')).LearnedModel.open(options.learned, listed));
  const configured = listed.map((provider) => (learned && provider?.id === 'local' ? learned.provider : provider));
  const needsSpare =
    (learned || withLocal || namesLocal({ ...config.defaults })) &&
    !listed.some((provider) => provider?.id === 'local');
  const spare = needsSpare ? (learned?.provider ?? (await import('@decisions/sdk/local')).local()) : undefined;
  const providers = spare ? [...configured, spare] : configured;
  const limits = { ...config.limits, options: options.maxOptions ?? config.limits?.options };
  const { usdPerDay, usdPerMonth } = options;
  // `for` can only tighten the config's policy.
  const client = createDecisions({ ...config, providers, store, org, agent, limits }).for({
    policy: { usdPerDay, usdPerMonth },
  });
  const isCapped = (usdPerDay ?? usdPerMonth ?? config.policy?.usdPerDay ?? config.policy?.usdPerMonth) !== undefined;
  if (isCapped && (store === 'memory' || file === ':memory:'))
    say("The store is in memory, so the cap counts only this command's calls.");
  const { defaults = {} } = config;
  try {
    // Every command that takes `--learned` has the decision as its first argument.
    learned?.route(command, (await loadDecision(client, command.args[0] as string)).definition, defaults);
    return await work({
      ...options,
      client,
      providers,
      defaults,
      org,
      agent,
      show: (result, lines) => (json ? printJson(result) : print(...lines())),
      clientFor: (settings) =>
        namesLocal({ ...defaults, ...settings })
          ? client
          : client.for({ policy: { providers: configured.map(({ id }) => id) } }),
      async prepare(settings) {
        const asked = { ...defaults, ...settings };
        if (namesLocal(asked)) learned?.sayUnused(asked);
        await loadLocalFor(namesLocal(asked) ? providers : configured, asked);
      },
    });
  } finally {
    await client.close();
  }
}

export function namesLocal({ provider, fallback }: DecisionSettings): boolean {
  return provider === 'local' || fallback === 'local';
}

/** Whether the command's work is about what the store holds. */
function needsStore(command: Command): boolean {
  return command.name() === 'learn' ? Boolean(command.opts().fromLog) : !ASKING.includes(command.name());
}

/** An install of the SDK has this command and no SQLite driver. Asking can do without one. */
function storeFor(command: Command): string {
  const store = defaultStore();
  if (process.env.DECISIONS_STORE?.trim() || needsStore(command)) return store;
  try {
    import.meta.resolve('libsql');
    return store;
  } catch {
    say('No log or credits are kept, since the SQLite driver is missing. Add it with: npm install libsql');
    return 'memory';
  }
}
