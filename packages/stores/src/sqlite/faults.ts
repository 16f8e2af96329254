import { storeDisabled } from '../database/database';

/** Locks, and a lack of space, memory or file handles. The first are SQLite's codes, the others the system's. */
const PASSING = /^(SQLITE_(BUSY|LOCKED|PROTOCOL|FULL|IOERR|NOMEM)|E(NOSPC|DQUOT|IO|MFILE|NFILE)$)/;
const DAMAGED = /^SQLITE_(NOTADB|CORRUPT)/;

export function isBusy(error: unknown): boolean {
  return codeOf(error).startsWith('SQLITE_BUSY');
}

export function isReadOnly(error: unknown): boolean {
  return codeOf(error).startsWith('SQLITE_READONLY');
}

export function mayPass(error: unknown): boolean {
  return PASSING.test(codeOf(error));
}

/** The error that disables the store. */
export function unusable(file: string, error: unknown): Error {
  const remedy = DAMAGED.test(codeOf(error))
    ? 'Name another file, or restore this one from a backup.'
    : 'Let this user write the file, its folder and any -wal and -shm files beside it, or name another file.';
  return storeDisabled(`${file} cannot be opened as an SQLite store: ${(error as Error).message}. ${remedy}`);
}

function codeOf(error: unknown): string {
  return String(Object(error).code);
}
