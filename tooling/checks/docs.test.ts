import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ROOT } from '../kit/run-node';
import { packageFolders } from '../kit/workspace';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  'interop/README.md',
  'interop/release-0.2.0/samples.md',
  ...packageFolders.map((folder) => `${folder}/README.md`),
  ...readdirSync(join(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
].map((page) => ({ page, text: readFileSync(join(ROOT, page), 'utf8') }));

test('every TypeScript sample compiles', { timeout: 180_000 }, () => {
  // As if in interop/, which has every other library that a sample imports.
  const samples = new Map(
    pages.flatMap(({ page, text }) =>
      [...text.matchAll(/^```(?:ts|typescript)\n(.*?)^```/gms)].map(([, code], at) => [
        join(ROOT, 'interop', `${page.replaceAll('/', '-')}.${at + 1}.ts`),
        `${code}\nexport {};`,
      ]),
    ),
  );
  expect(samples.size).toBeGreaterThan(20);
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => samples.get(file) ?? ts.sys.readFile(file);
  const program = ts.createProgram([...samples.keys()], options, host);
  const problems = [...samples.keys()]
    .map((file) => program.getSourceFile(file))
    .flatMap((source) => [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)]);
  expect(ts.formatDiagnostics(problems, host)).toBe('');
});

const anchorsOf = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/^#+ (.+)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('$page has no dead link, and installs nothing of ours from a registry', ({ page, text }) => {
  const dead = [...text.matchAll(/]\((?!https?:)([^)#]*)(?:#([^)]+))?/g)].filter(([, path, anchor]) => {
    const file = path ? join(ROOT, page, '..', path) : join(ROOT, page);
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(dead.map(([link]) => link)).toEqual([]);
  expect(text).not.toMatch(/(npm (install|i)|pnpm add|npx) '?@decisions\/[a-z]+(?![a-z]|@git)|npx decisions/);
});
