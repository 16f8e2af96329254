// Before 3.51.3, SQLite can lose a commit that restarts the write-ahead log (WAL) while another connection begins a
// checkpoint, and libsql holds 3.45.1. So SQLite starts no checkpoints here, and ours run under the write lock.
// The one that SQLite runs at close is safe: it needs an exclusive lock, which only the file's last connection gets.
import { realpathSync, statSync } from 'node:fs';

/** About the 1,000 pages at which SQLite itself would checkpoint. */
const LONG_WAL_BYTES = 4_000_000;

/** With no size to keep, the file is cut whenever the WAL restarts, so its length tells how much it holds. */
export const WAL_SETTINGS = 'PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = 0';

/** `libsql/promise`, whose `exec` runs on another thread. A checkpoint waits for the disk, and our thread must not. */
export type AsyncDriver = new (file: string) => { exec(sql: string): Promise<void>; close(): void };

export interface Wal {
  isLong(): boolean;
  /** Copies the WAL into the database, so that the next write restarts it. The caller must hold the write lock. */
  checkpoint(): Promise<void>;
  close(): void;
}

/**
 * A connection cannot checkpoint inside its own transaction, so this opens a second. The modes that take the write lock
 * themselves are no substitute: when it is busy, they go ahead without it.
 */
export function openWal(Driver: AsyncDriver, file: string): Wal {
  const walFile = `${realpathSync(file)}-wal`;
  const checkpointer = new Driver(file);
  return {
    isLong: () => (statSync(walFile, { throwIfNoEntry: false })?.size ?? 0) > LONG_WAL_BYTES,
    // After a failure the commits are still safe in the WAL, and the next write tries again.
    checkpoint: () => checkpointer.exec('PRAGMA wal_checkpoint(PASSIVE)').catch(() => {}),
    close: () => checkpointer.close(),
  };
}
