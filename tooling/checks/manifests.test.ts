import { expect, test } from 'vitest';
import { manifestOf, releasedFolders } from '../kit/workspace';

const root = manifestOf('.');
const sdk = manifestOf('packages/sdk');

test.each(releasedFolders)('%s has the one version, and depends on no other package of ours', (folder) => {
  const { version, dependencies, peerDependencies, optionalDependencies } = manifestOf(folder);
  expect(version).toBe(root.version);
  expect(JSON.stringify([dependencies, peerDependencies, optionalDependencies])).not.toContain('@decisions/');
});

test('the root stands in for the SDK, for installs from git', () => {
  for (const field of ['dependencies', 'peerDependencies', 'peerDependenciesMeta'])
    expect(root[field]).toEqual(sdk[field]);
  for (const field of ['main', 'types', 'typesVersions', 'exports']) {
    expect(JSON.stringify(root[field])).toBe(JSON.stringify(sdk[field]).replaceAll('./dist', './packages/sdk/dist'));
  }
});

test('the root pins what the SDK and the command compile in, since npm does not read our lockfile', () => {
  const compiledIn = releasedFolders
    .flatMap((folder) =>
      Object.keys(manifestOf(folder)[folder === 'apps/cli' ? 'devDependencies' : 'dependencies'] ?? {}),
    )
    .filter((name) => !name.startsWith('@decisions/') && !sdk.peerDependencies[name]);
  expect(Object.keys(root.devDependencies)).toEqual(expect.arrayContaining(compiledIn));
  expect(Object.values(root.devDependencies).filter((version) => !/^\d[\d.]+$/.test(version))).toEqual([]);
});
