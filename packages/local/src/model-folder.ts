import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { DecisionError } from '@decisions/protocol';
import { retryWhileBusy } from '@decisions/protocol/internal';
import { downloadLatest, downloadPinned, pinnedBytes } from './download';
import type { LoadTask } from './loading';
import { PINS, type Pin } from './pinned-models';

const EMBEDDING_FILES: readonly string[] = [
  'config.json',
  'tokenizer.json',
  'tokenizer_config.json',
  'onnx/model.onnx',
];
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const STAGING_PREFIX = '.download-';
const DAY_MS = 86_400_000;

export interface ModelSource {
  readonly model: string;
  readonly cacheDir: string | undefined;
}

type Open<Model> = (folder: string) => Promise<Model>;

/** Finds the model in its own folder, in the cache or on the hub, in that order, and opens it. */
export async function openModel<Model>(source: ModelSource & LoadTask, open: Open<Model>): Promise<Model> {
  const { model } = source;
  const pin = PINS.get(model);
  const files = pin ? Object.keys(pin.files) : EMBEDDING_FILES;
  const isCached = !isFolder(model);
  const folder = isCached ? cachedFolder(source) : resolve(model);
  if (isCached && !existsSync(folder)) {
    try {
      if (!pin) return await fetchLatest(folder, source, open);
      await fetchPinned(folder, source, pin);
    } catch (cause) {
      const message = `local could not fetch ${model}: ${explain(cause)}.`;
      throw new DecisionError('decision_unavailable', message, { provider: 'local', reason: 'network', cause });
    }
  }
  try {
    const missing = files.filter((file) => !existsSync(join(folder, file)));
    if (missing.length > 0) throw new Error(`it has no ${missing.join(', ')}`);
    return await open(folder);
  } catch (cause) {
    const advice = isCached ? ' Delete the folder to download it again.' : '';
    const message = `local could not open the model in ${folder}: ${explain(cause)}.${advice}`;
    throw new DecisionError('decision_disabled', message, { provider: 'local', reason: 'disabled', cause });
  }
}

/** The size of the download that opening this model needs. It is 0 if there is none, or if the size is not known yet. */
export function bytesToFetch(source: ModelSource): number {
  const pin = PINS.get(source.model);
  return pin && !isOnDisk(source) ? pinnedBytes(pin) : 0;
}

export function isOnDisk(source: ModelSource): boolean {
  return isFolder(source.model) || existsSync(cachedFolder(source));
}

function isFolder(model: string): boolean {
  return !HUB_NAME.test(model) || existsSync(model);
}

export function cachedFolder({ model, cacheDir }: ModelSource): string {
  return resolve(cacheDir ?? join(userCacheFolder(), 'decisions', 'models'), model);
}

/** Files enter the cache in one rename, once their hashes match. Until then they stay where the next try finds them. */
async function fetchPinned(cached: string, source: ModelSource & LoadTask, pin: Pin): Promise<void> {
  const folder = join(dirname(cached), `.partial-${basename(cached)}-${pin.revision}`);
  try {
    await downloadPinned({ ...source, folder }, pin);
    // Another process may have moved the folder away meanwhile, and left this one with only the later files.
    if (!existsSync(cached)) return await retryWhileBusy(() => rename(folder, cached));
  } catch (error) {
    if (!existsSync(cached)) throw error;
  }
  await rm(folder, { recursive: true, force: true });
}

/** With no hashes to check, files enter the cache only after they have opened: a cut download or a login page never does. */
async function fetchLatest<Model>(cached: string, source: ModelSource & LoadTask, open: Open<Model>): Promise<Model> {
  const parent = dirname(cached);
  await mkdir(parent, { recursive: true });
  await removeAbandoned(parent);
  const staging = await mkdtemp(join(parent, STAGING_PREFIX));
  try {
    const folder = join(staging, 'model');
    await downloadLatest({ ...source, folder }, EMBEDDING_FILES);
    const opened = await open(folder).catch((error: unknown) => {
      throw new Error(`the files that arrived are not a usable model (${explain(error)})`);
    });
    await retryWhileBusy(() => rename(folder, cached)).catch((error: unknown) => {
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
