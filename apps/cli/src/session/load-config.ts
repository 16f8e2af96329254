import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ClientOptions } from '@decisions/sdk';
import { isRecord } from '@decisions/sdk/internal-startup';
import { InputError } from '../files/input-error';

export type Config = ClientOptions<string>;

/** Runs a module whose default export is a client's options. The client checks them. */
export async function loadConfig(path: string | undefined): Promise<Config> {
  if (path === undefined) return {};
  if (!existsSync(path)) throw new InputError(`--config names ${path}, which does not exist.`);
  let config: unknown;
  try {
    config = (await import(pathToFileURL(resolve(path)).href)).default;
  } catch (error) {
    throw new InputError(`${path} could not be loaded: ${Object(error).message ?? error}`);
  }
  const { ask, decide, providers = [] } = Object(config);
  if (!isRecord(config) || ask || decide || !Array.isArray(providers))
    throw new InputError(`${path} must export a client's options, as in: export default { providers: [mine] };`);
  return config;
}
