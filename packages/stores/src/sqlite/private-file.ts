// A store holds people's text, so other users must not read it and git must not pick it up.
import { appendFileSync, chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const DATA_FOLDER = '.decisions';
const IGNORE_FILE = '.gitignore';
const SIDE_FILE = /-(wal|shm|journal)$/;
/** Neither ours nor the user's work. */
const INCIDENTAL: readonly string[] = [IGNORE_FILE, '.DS_Store'];

/**
 * Creates a missing database file as owner-only, which SQLite copies to its -wal and -shm. Outside a `.decisions`
 * folder, whatever exists is left as it is. `file` must be absolute.
 */
export function preparePrivateFile(file: string): void {
  const folder = dataFolderOf(file);
  if (folder) {
    mkdirSync(folder, { recursive: true });
    if (!lstatSync(folder).isSymbolicLink()) protect(folder, basename(file));
  }
  mkdirSync(dirname(file), { recursive: true });
  // An existing file is never opened here: closing it would drop the locks that this process holds on it.
  if (!existsSync(file)) appendFileSync(file, '', { mode: 0o600 });
}

/** The `.decisions` that holds the file, or one further up that is about to be created. */
function dataFolderOf(file: string): string | undefined {
  if (basename(dirname(file)) === DATA_FOLDER) return dirname(file);
  for (let folder = dirname(file); !existsSync(folder) && folder !== dirname(folder); folder = dirname(folder))
    if (basename(folder) === DATA_FOLDER) return folder;
  return undefined;
}

/** If the user keeps files of their own in the folder, only the databases are closed and hidden. */
function protect(folder: string, database: string): void {
  const isDatabase = (name: string): boolean => name === database || name.endsWith('.db');
  ifPermitted(() => {
    const names = readdirSync(folder).filter((name) => !INCIDENTAL.includes(name));
    const ours = names.filter((name) => isDatabase(name.replace(SIDE_FILE, '')));
    const isShared = ours.length < names.length;
    for (const name of isShared ? ours : [...ours, '.']) ifPermitted(() => restrictToOwner(join(folder, name)));
    const databases = [database, ...ours.filter(isDatabase)].map((name) => `/${name.replace(/[\\*?[ ]/g, '\\$&')}`);
    ignore(folder, isShared ? databases.flatMap((pattern) => [pattern, `${pattern}-*`]) : ['*']);
  });
}

function restrictToOwner(path: string): void {
  const stats = lstatSync(path);
  if (!stats.isSymbolicLink() && stats.mode & 0o077) chmodSync(path, stats.mode & 0o700);
}

function ignore(folder: string, patterns: readonly string[]): void {
  const path = join(folder, IGNORE_FILE);
  if (!existsSync(path)) appendFileSync(path, `/${IGNORE_FILE}\n`, { mode: 0o600 });
  const lines = readFileSync(path, 'utf8').split(/\r?\n/);
  const missing = lines.includes('*') ? [] : [...new Set(patterns)].filter((pattern) => !lines.includes(pattern));
  if (missing.length > 0) appendFileSync(path, `${lines.at(-1) ? '\n' : ''}${missing.join('\n')}\n`);
}

/** A store on a read-only disk, or another user's, must still open. A -wal can vanish at any moment. */
function ifPermitted(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!/^E(PERM|ACCES|ROFS|NOTSUP|NOSYS|NOENT)$/.test(Object(error).code)) throw error;
  }
}
