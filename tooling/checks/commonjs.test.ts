// Other tests import the source or the ES modules, and would miss a fault of the CommonJS build alone.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, runNode } from '../kit/run-node';
import { releasedFolders } from '../kit/workspace';

test('the SDK answers when it is required', async () => {
  const script = `const { createDecisions } = require('@decisions/sdk');
    const client = createDecisions({ providers: [require('@decisions/sdk/testing').scripted({ answer: 0.25 })] });
    client.ask('text', client.odds('So?')).then(({ odds }) => console.log(odds));`;
  const finished = await runNode(['--input-type=commonjs', '--eval', script], { cwd: join(ROOT, 'apps/example') });
  expect(finished).toEqual({ code: 0, stdout: '0.25\n', stderr: '' });
});

test.each(releasedFolders)('%s ships no source map, and its CommonJS has no import() or rewritten syntax', (folder) => {
  const dist = join(ROOT, folder, 'dist');
  const files = readdirSync(dist, { recursive: true });
  expect(files.filter((name) => name.endsWith('.map'))).toEqual([]);
  const found = files
    .filter((name) => name.endsWith('.cjs'))
    .flatMap((name) => readFileSync(join(dist, name), 'utf8').match(/await import\(.*|_optionalChain/g) ?? []);
  expect(found).toEqual([]);
});
