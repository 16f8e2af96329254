import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDecisions } from '@decisions/sdk';
import Libsql from 'libsql';
import { describe, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../../../tooling/kit/run-node';

/** A new git repository, and a store in it that stays open. */
function repository() {
  const root = temporaryFolder();
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: 'pipe' });
  git('init');
  return {
    at: (path: string) => join(root, path),
    mode: (path: string) => (statSync(join(root, path)).mode & 0o777).toString(8),
    staged() {
      git('add', '-A');
      return git('ls-files').split('\n').slice(0, -1);
    },
    async use(path: string) {
      const client = createDecisions({ store: `sqlite:${join(root, path)}` });
      onTestFinished(client.close);
      return client.credits.add(1);
    },
  };
}

const withWal = (file: string) => [file, `${file}-wal`, `${file}-shm`];

describe.skipIf(process.platform === 'win32')("a store's files", () => {
  test.each(['.decisions/decisions.db', '.decisions/tenants/acme.db'])('%s is private', async (file) => {
    const { use, mode, staged } = repository();
    await use(file);
    expect(['.decisions', ...withWal(file)].map(mode)).toEqual(['700', '600', '600', '600']);
    expect(staged()).toEqual([]);
  });

  test('a .decisions folder that was open to all is closed, with every database in it', async () => {
    const { at, use, mode, staged } = repository();
    mkdirSync(at('.decisions'));
    const files = ['.decisions/decisions.db', '.decisions/inbox.db'];
    const connections = files.map((file) => new Libsql(at(file)));
    for (const each of connections) each.exec('PRAGMA journal_mode = WAL; CREATE TABLE earlier (text)');
    for (const file of files.flatMap(withWal)) chmodSync(at(file), 0o644);
    await use(files[0]);
    expect(['.decisions', ...files.flatMap(withWal)].map(mode)).toEqual(['700', ...Array(6).fill('600')]);
    expect(staged()).toEqual([]);
    for (const each of connections) each.close();
  });

  test("a new file in the user's folder is owner-only, and the folder and a chosen mode are left alone", async () => {
    const { at, use, mode } = repository();
    mkdirSync(at('data'));
    chmodSync(at('data'), 0o755);
    await use('data/store.db');
    expect(['data', ...withWal('data/store.db')].map(mode)).toEqual(['755', '600', '600', '600']);
    chmodSync(at('data/store.db'), 0o660);
    await use('data/store.db');
    expect([mode('data/store.db'), readdirSync(at('data')).includes('.gitignore')]).toEqual(['660', false]);
  });

  test('a .decisions that links to a folder of the user leaves that folder alone', async () => {
    const { at, use, mode } = repository();
    mkdirSync(at('data'));
    chmodSync(at('data'), 0o755);
    symlinkSync('data', at('.decisions'));
    await use('.decisions/decisions.db');
    expect(['data', 'data/decisions.db'].map(mode)).toEqual(['755', '600']);
    expect(readdirSync(at('data'))).not.toContain('.gitignore');
  });

  test("in a .decisions that holds the user's files too, only the databases are hidden", async () => {
    const { at, use, mode, staged } = repository();
    mkdirSync(at('.decisions'));
    writeFileSync(at('.decisions/triage.json'), '{}');
    chmodSync(at('.decisions'), 0o755);
    chmodSync(at('.decisions/triage.json'), 0o644);
    await use('.decisions/decisions.db');
    await use('.decisions/[other].store');
    expect(['', 'triage.json', 'decisions.db'].map((name) => mode(`.decisions/${name}`))).toEqual([
      '755',
      '644',
      '600',
    ]);
    expect(staged()).toEqual(['.decisions/triage.json']);
  });
});
