import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, runNode, temporaryFolder } from '../../../tooling/kit/run-node';

test('one file borrows from the command, and the rest import only the public SDK', () => {
  const borrowers = readdirSync(import.meta.dirname, { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .filter((name) => /@decisions\/(?!sdk)|\/internal'/.test(readFileSync(join(import.meta.dirname, name), 'utf8')));
  expect(borrowers).toEqual(['from-command.ts']);
});

test('the command says what to run when it has not been built', async () => {
  const bin = join(temporaryFolder(), 'bin.mjs');
  copyFileSync(join(ROOT, 'apps/cli/bin.js'), bin);
  expect(await runNode([bin])).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^[^\n]*npm run setup\n$/),
  });
});
