import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../kit/run-node';
import { packageFolders } from '../kit/workspace';
import { importsOf } from './imports';

const libraries = ['protocol', 'http', 'jev', 'openai', 'chat', 'local', 'router', 'stores', 'quality', 'testing'];

const mayImport: Record<string, string[]> = {
  'packages/protocol': [],
  'packages/http': ['protocol'],
  'packages/jev': ['protocol', 'http'],
  'packages/openai': ['protocol', 'http'],
  'packages/chat': ['protocol', 'http'],
  'packages/local': ['protocol', 'http'],
  'packages/router': ['protocol'],
  'packages/stores': ['protocol', 'router'],
  'packages/quality': ['protocol', 'router'],
  'apps/bench': [...libraries, 'sdk'],
  'apps/cli': ['sdk'],
  'packages/testing': ['protocol'],
  'packages/sdk': libraries,
  'apps/example': [...libraries, 'sdk', 'cli'],
};

test('the table covers every package', () => {
  expect(packageFolders.toSorted()).toEqual(Object.keys(mayImport).sort());
});

test.each(Object.entries(mayImport))('%s imports only the packages below it', (folder, allowed) => {
  const imports = importsOf(folder);
  const inner = imports.flatMap(({ name }) => name.match(/^@decisions\/([^/]+)/)?.[1] ?? []);
  expect(inner.filter((name) => !allowed.includes(name))).toEqual([]);
  expect(imports.filter(({ to }) => to?.startsWith('../../'))).toEqual([]);
});

test('the protocol imports only zod', () => {
  const outside = importsOf('packages/protocol').filter(({ name }) => !name.startsWith('.'));
  expect(new Set(outside.map(({ name }) => name))).toEqual(new Set(['zod/mini']));
});

test('the chat adapter uses nothing that the author of another adapter could not', () => {
  const kit = readFileSync(join(ROOT, 'packages/sdk/src/adapter.ts'), 'utf8').match(/\w+/g);
  const source = join(ROOT, 'packages/chat/src');
  const text = readdirSync(source)
    .filter((name) => !name.includes('.test'))
    .map((name) => readFileSync(join(source, name), 'utf8'))
    .join('');
  const used = [...text.matchAll(/import (?:type )?{([^}]*)} from '@decisions\/http'/g)].flatMap(([, names]) =>
    names.match(/\w+/g),
  );
  expect(kit).toEqual(expect.arrayContaining(used));
  expect([used.includes('jsonEndpoint'), text.includes('/internal')]).toEqual([true, false]);
});
