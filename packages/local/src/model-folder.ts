import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { DecisionError } from '@decisions/protocol';
import { download } from './download';
import type { LoadTask } from './shared-load';

const FILES: readonly string[] = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'onnx/model.onnx'];
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const STAGING_PREFIX = '.download-';
const DAY_MS = 86_400_000;

interface ModelSource extends LoadTask {
  readonly model: string;
  readonly cacheDir: string | undefined;
}

type Open<Model> = (folder: string) => Promise<Model>;

/** Finds the model in its own folder, in the cache or on the hub, in that order, and opens it. */
export async function openModel<Model>(source: ModelSource, open: Open<Model>): Promise<Model> {
  const { model, cacheDir } = source;
  if (!HUB_NAME.test(model) || existsSync(model)) return openFolder(resolve(model), open, '');
  const cached = resolve(cacheDir ?? join(userCacheFolder(), 'decisions', 'models'), model);
  if (existsSync(cached)) return openFolder(cached, open, ' Delete the folder to download it again.');
  try {
    return await fetchInto(cached, source, open);
  } catch (cause) {
    const message = `local could not fetch ${model}: ${explain(cause)}.`;
    throw new DecisionError('decision_unavailable', message, { provider: 'local', reason: 'network', cause });
  }
}

async function openFolder<Model>(folder: string, open: Open<Model>, advice: string): Promise<Model> {
  try {
    const missing = FILES.filter((file) => !existsSync(join(folder, file)));
    if (missing.length > 0) throw new Error(`it has no ${missing.join(', ')}`);
    return await open(folder);
  } catch (cause) {
    const message = `local could not open the model in ${folder}: ${explain(cause)}.${advice}`;
    throw new DecisionError('decision_disabled', message, { provider: 'local', reason: 'disabled', cause });
  }
}

/** Files enter the cache in one rename, and only after they have opened: a cut download or a login page never does. */
async function fetchInto<Model>(cached: string, source: ModelSource, open: Open<Model>): Promise<Model> {
  const parent = dirname(cached);
  await mkdir(parent, { recursive: true });
  await removeAbandoned(parent);
  const staging = await mkdtemp(join(parent, STAGING_PREFIX));
  try {
    const folder = join(staging, 'model');
    await download({ ...source, files: FILES, folder });
    const opened = await open(folder).catch((error: unknown) => {
      throw new Error(`the files that arrived are not a usable model (${explain(error)})`);
    });
    await rename(folder, cached).catch((error: unknown) => {
      // Another process may have finished the same download first.
      if (!existsSync(cached)) throw error;
    });
    return opened;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** A killed process leaves its partial download behind. A recent one may belong to a live process. */
async function removeAbandoned(parent: string): Promise<void> {
  const names = (await readdir(parent)).filter((name) => name.startsWith(STAGING_PREFIX));
  await Promise.allSettled(
    names.map(async (name) => {
      const path = join(parent, name);
      if (Date.now() - (await stat(path)).mtimeMs > DAY_MS) await rm(path, { recursive: true });
    }),
  );
}

function userCacheFolder(): string {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

function explain(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/[.\s]+$/, '');
}
