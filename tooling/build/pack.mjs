// Writes a tarball of each built package that is not private to release/, or to the folder given.
import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';

const release = resolve(process.argv[2] ?? 'release');
const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
const filters = ['packages', 'apps']
  .flatMap((group) => readdirSync(group).map((name) => manifestOf(join(group, name))))
  .flatMap((manifest) => (manifest.private ? [] : `--filter=${manifest.name}`));
const tarballs = () => readdirSync(release).filter((name) => /^decisions-.*\.tgz$/.test(name));

mkdirSync(release, { recursive: true });
for (const name of tarballs()) rmSync(join(release, name));
execSync(`npx --yes ${manifestOf('.').packageManager} ${filters.join(' ')} pack --pack-destination "${release}"`);
for (const name of tarballs()) console.log(join(release, name));
