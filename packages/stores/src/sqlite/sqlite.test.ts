import { chmodSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createDecisions } from '@decisions/sdk';
import { sqlite } from '@decisions/stores';
import Libsql from 'libsql';
import AsyncLibsql from 'libsql/promise';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { custom, failure, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';
import { temporaryFolder } from '../../../../tooling/kit/run-node';

const newFile = () => join(temporaryFolder(), 'store.db');

function open(file: string) {
  const [decide, onError] = [vi.fn(async () => oddsReply()), vi.fn()];
  const client = createDecisions({ providers: [custom('mine', decide)], store: `sqlite:${file}`, onError });
  onTestFinished(client.close);
  return { client, decide, onError };
}

/** A file with the current schema and a balance of 1, which no connection holds open. */
async function currentFile() {
  const [source, file] = [newFile(), newFile()];
  await open(source).client.credits.add(1);
  new Libsql(source).exec(`VACUUM INTO '${file}'`);
  const copy = new Libsql(file);
  copy.exec('PRAGMA journal_mode = WAL');
  copy.close();
  return file;
}

test("one tenant's close leaves a store in memory as it was", async () => {
  const { client } = open(':memory:');
  const [acme, other] = [client.for({ org: 'acme' }), client.for({ org: 'other' })];
  await acme.credits.add(5);
  await other.ask(oneQuestion);
  await other.close();
  expect([await acme.credits.balance(), (await other.logs.list()).rows.length]).toEqual([5, 1]);
  expect(await open(':memory:').client.for({ org: 'acme' }).credits.balance()).toBeNull();
});

describe('checkpoints', () => {
  const MEGABYTE = 'x'.repeat(1_000_000);
  const write = async (store, megabytes: number, afterEach = () => {}) => {
    for (let count = 0; count < megabytes; count++) {
      await store.cache.set(crypto.randomUUID(), MEGABYTE, 60_000);
      afterEach();
    }
  };

  test('only ours change the file, and nobody can write while one runs', async () => {
    const file = await currentFile();
    const [store, rival] = [sqlite(file), new Libsql(file)];
    onTestFinished(store.close);
    const rivalsWrites: string[] = [];
    const tryToWrite = () => {
      try {
        rival.exec('BEGIN IMMEDIATE; ROLLBACK');
        rivalsWrites.push('allowed');
      } catch (error) {
        rivalsWrites.push(error.code);
      }
    };
    const { exec } = AsyncLibsql.prototype;
    const checkpoints = vi.spyOn(AsyncLibsql.prototype, 'exec').mockImplementation(function (sql) {
      tryToWrite();
      return exec.call(this, sql).finally(tryToWrite);
    });
    onTestFinished(() => checkpoints.mockRestore());
    const sizes = new Set([statSync(file).size]);
    await write(store, 14, () => sizes.add(statSync(file).size));
    expect(rivalsWrites).toEqual(Array(6).fill('SQLITE_BUSY'));
    expect(sizes.size).toBe(4);

    // SQLite would checkpoint as it commits this.
    const { size } = statSync(file);
    await store.cache.set('long', MEGABYTE.repeat(6), 60_000);
    await store.close();
    expect(statSync(file).size).toBe(size);
  });

  test('the WAL stays short, also behind a link, and shrinks once a long reader has gone', async () => {
    const [file, link] = [await currentFile(), newFile()];
    symlinkSync(file, link);
    const [store, reader] = [sqlite(link), new Libsql(file)];
    onTestFinished(store.close);
    const walSize = () => statSync(`${file}-wal`).size;
    await write(store, 12, () => expect(walSize()).toBeLessThan(5_500_000));

    reader.exec('BEGIN; SELECT count(*) FROM decisions_cache');
    await write(store, 8);
    expect(walSize()).toBeGreaterThan(8_000_000);
    reader.exec('COMMIT');
    await write(store, 1);
    expect(walSize()).toBeLessThan(1_500_000);
  });
});

describe('a store that can never be written', () => {
  /** Root may write anything, so it acts as another user meanwhile. */
  async function unprivileged(work) {
    if (process.geteuid() !== 0) return work();
    process.seteuid(65_534);
    return work().finally(() => process.seteuid(0));
  }

  test.skipIf(process.platform === 'win32').each([
    ['a read-only file', 0o444, 0o777, 'readonly database'],
    ['a read-only folder', 0o666, 0o555, 'readonly database'],
    ['a file that cannot be read', 0o000, 0o777, 'Unable to open'],
  ])('%s asks nobody, and works once it is mended', async (_, fileMode, folderMode, cause) => {
    const file = await currentFile();
    chmodSync(file, fileMode);
    chmodSync(dirname(file), folderMode);
    const { client, decide } = open(file);
    const error = await unprivileged(() => failure(client.ask(oneQuestion)));
    chmodSync(dirname(file), 0o700);
    expect(error).toMatchObject({ code: 'decision_disabled', message: expect.stringContaining(cause) });
    expect(error.message).toContain('Let this user write the file, its folder');
    expect(decide).not.toHaveBeenCalled();

    for (const name of readdirSync(dirname(file))) chmodSync(join(dirname(file), name), 0o600);
    expect(await vi.waitFor(() => client.credits.add(1), { timeout: 10_000 })).toBe(2);
  });

  test.skipIf(process.platform === 'win32')('a read-only file can still be read', async () => {
    const file = await currentFile();
    chmodSync(file, 0o444);
    chmodSync(dirname(file), 0o777);
    expect(await unprivileged(() => open(file).client.logs.usage())).toEqual([]);
  });

  test('a file that is not a database asks nobody', async () => {
    const file = newFile();
    writeFileSync(file, 'id,text\n'.repeat(100));
    const { client, decide } = open(file);
    expect(await failure(client.ask(oneQuestion))).toMatchObject({
      code: 'decision_disabled',
      message: expect.stringMatching(/is not a database\. Name another file/),
    });
    expect(decide).not.toHaveBeenCalled();
  });

  test("looking, like erasing, leaves the application's own user_version alone", async () => {
    const file = await currentFile();
    const other = new Libsql(file);
    other.exec('PRAGMA user_version = 7');
    await open(file).client.ask(oneQuestion);
    await open(file).client.logs.erase({ everything: true });
    expect(other.prepare('PRAGMA user_version').all()).toEqual([{ user_version: 7 }]);
  });

  test('a busy one is waited for', async () => {
    const file = await currentFile();
    const writer = new Libsql(file);
    writer.exec('BEGIN IMMEDIATE');
    const { client } = open(file);
    setTimeout(() => writer.exec('ROLLBACK'), 200);
    await client.ask(oneQuestion);
    await client.close();
    expect(await client.credits.balance()).toBe(0.998);
  });

  test.each(['SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE'])('%s is only an outage', async (code) => {
    const { client, onError } = open(await currentFile());
    const full = vi.spyOn(Libsql.prototype, 'exec').mockImplementation(() => {
      throw Object.assign(new Error('the disk is full'), { code });
    });
    onTestFinished(() => full.mockRestore());
    await client.ask(oneQuestion);
    expect(onError).toHaveBeenCalled();
    full.mockRestore();
    await client.close();
    expect(await client.credits.balance()).toBe(0.998);
  });
});
