import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROW_FIELDS } from './erased-row';

test('each field of a row says whether erasure keeps it', () => {
  const text = readFileSync(new URL('row.ts', import.meta.url), 'utf8');
  const { statements } = ts.createSourceFile('row.ts', text, ts.ScriptTarget.Latest);
  const { members } = statements.find((statement) => statement.name?.text === 'LogRow');
  expect(Object.keys(ROW_FIELDS).sort()).toEqual(members.map(({ name }) => name.text).sort());
});
