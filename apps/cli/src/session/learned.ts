// What `--learned` does to a command.

import { stat } from 'node:fs/promises';
import type { DecisionDefinition, DecisionProvider, DecisionSettings } from '@decisions/sdk';
import type { Learned, LocalProvider } from '@decisions/sdk/local';
import { local, MAX_LEARNED_BYTES } from '@decisions/sdk/local';
import type { Command } from 'commander';
import { InputError } from '../files/input-error';
import { parseJson, readWhole, unreadable } from '../files/read-text';
import { type RoutingFlags, toSettings } from '../flags/routing-flags';
import { say } from '../terminal/output';

export class LearnedModel {
  readonly provider: LocalProvider;
  readonly #files: ReadonlyMap<string, Learned>;

  private constructor(provider: LocalProvider, files: ReadonlyMap<string, Learned>) {
    this.provider = provider;
    this.#files = files;
  }

  /** The local model of `providers`, or else the default one, with what the files hold. */
  static async open(paths: readonly string[], providers: readonly DecisionProvider[]): Promise<LearnedModel> {
    const options = localOptionsIn(providers);
    const files = new Map<string, Learned>();
    for (const path of paths) files.set(path, (await readLearned(path)) as Learned);
    try {
      return new LearnedModel(local({ ...options, learned: [...files.values()] }), files);
    } catch (error) {
      const names = [...files.keys()];
      throw new InputError((error as Error).message.replace(/learned\[(\d+)]/g, (_, index) => `${names[index]}`));
    }
  }

  /** Adds `--provider local` to the command unless another is named. It refuses a route that has no local model. */
  route(command: Command, definition: DecisionDefinition, defaults: DecisionSettings): void {
    const flags = command.opts<RoutingFlags & { against?: string }>();
    if (!flags.provider && flags.fallback !== 'local' && (definition.provider ?? 'auto') === 'auto')
      command.setOptionValue('provider', 'local');
    const settings = { ...defaults, ...definition, ...toSettings(flags) };
    const asked = [settings.provider, settings.fallback, flags.against?.split(':')[0]];
    if (asked.some((name = '') => name.toLowerCase() === 'local' || this.provider.models.includes(name))) return;
    throw new InputError(
      `--learned is for the local model, but ${flags.provider ? '--provider' : "the decision's provider"} is ${settings.provider}. Use --provider local or --fallback local.`,
    );
  }

  /** Says where the files do not fit the questions. */
  sayUnused(asked: Pick<DecisionDefinition, 'questions' | 'model'>): void {
    const { provider } = this;
    const model = provider.models.find((name) => name === asked.model);
    const unlearned = Object.entries(asked.questions).filter(([, each]) => !provider.hasLearned(each, model));
    let explained = 0;
    for (const [path, { questions }] of this.#files) {
      for (const [id] of unlearned.filter(([id]) => questions.some(({ question }) => question === id))) {
        say(`${path} was learned for another wording or model of ${id}, so ${id} is answered without it. Learn again.`);
        explained++;
      }
    }
    if (explained === 0 && unlearned.length === Object.keys(asked.questions).length)
      say(
        `Nothing in ${[...this.#files.keys()].join(' or ')} was learned for these questions, so no answer is changed.`,
      );
  }
}

/** The `model` and `cacheDir` that a config gave to `local()`, if it lists that. */
export function localOptionsIn(providers: readonly DecisionProvider[]): LocalProvider['modelOptions'] | undefined {
  const listed = providers.find((provider) => provider?.id === 'local');
  if (!listed || 'modelOptions' in listed) return (listed as LocalProvider | undefined)?.modelOptions;
  throw new InputError('The provider named local in --config is not from local(), so it cannot learn.');
}

/** The file's JSON, which is yet to be checked. */
export async function readLearned(path: string): Promise<unknown> {
  const { size } = await stat(path).catch((error) => Promise.reject(unreadable(path, error)));
  if (size > MAX_LEARNED_BYTES)
    throw new InputError(`${path} is ${size} bytes long, and a learned file is at most ${MAX_LEARNED_BYTES}.`);
  return parseJson(await readWhole(path, MAX_LEARNED_BYTES), `${path} is not valid JSON`);
}
