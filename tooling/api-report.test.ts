// After a deliberate change, rebuild and run: npx vitest run tooling/api-report --update
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apiReport } from './api-report';
import { cliIn } from './cli';
import { ROOT } from './run-node';
import { manifestOf, releasedFolders } from './workspace';

const reportOf = (folder: string) => join(ROOT, 'tooling/api', `${folder.split('/')[1]}.txt`);

test.each(releasedFolders.filter((folder) => manifestOf(folder).exports))('%s has the reported API', async (folder) => {
  const report = apiReport(folder);
  expect(report).not.toMatch(/\bany\b/);
  await expect(report).toMatchFileSnapshot(reportOf(folder));
});

test('the command has the reported commands and flags', async () => {
  const { run } = cliIn({});
  const describe = async (path: string[]): Promise<string> => {
    const { stdout } = await run([...path, '--help']);
    const section = (title: string) => stdout.split('\n\n').find((part) => part.startsWith(title)) ?? '';
    const terms = (title: string) => section(title).match(/(?<=^ {2})\S+( \S+)*/gm) ?? [];
    const commands = terms('Commands:')
      .map((term) => term.split(' ')[0])
      .filter((name) => name !== 'help');
    const below = await Promise.all(commands.map((name) => describe([...path, name])));
    return [section('Usage:'), ...terms('Options:').map((flag) => `  ${flag}`), ...below].join('\n');
  };
  await expect(`${await describe([])}\n`).toMatchFileSnapshot(reportOf('apps/cli'));
});
