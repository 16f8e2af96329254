import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from '../tooling/kit/run-node';

/** The commit of release 0.1.0. */
export const RELEASE_0_1_0 = '744753f2d0d8c26ebb76cd40aba09ae21c684a5e';

export interface EarlierRelease {
  /** What to import in place of `@decisions/sdk`, or of one of its subpaths, here or in another process. */
  urlOf(entry: (typeof ENTRIES)[number]): string;
  remove(): void;
}

const ENTRIES = ['index', 'testing', 'sqlite', 'postgres'] as const;

/** False in a shallow clone, and in a copy with no history or no git. */
export function isInClone(commit: string): boolean {
  return spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: ROOT }).status === 0;
}

/** Builds a commit's SDK into a temporary folder. Nothing is installed: it runs on this clone's dependencies. */
export async function buildRelease(commit: string): Promise<EarlierRelease> {
  const folder = mkdtempSync(join(tmpdir(), 'decisions-release-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    const archive = join(folder, 'source.tar');
    execFileSync('git', ['archive', '--output', archive, commit, 'packages', 'tooling', 'tsconfig.json'], {
      cwd: ROOT,
    });
    execFileSync('tar', ['-xf', archive], { cwd: folder });
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
    await build({
      absWorkingDir: folder,
      entryPoints: ENTRIES.map((entry) => `packages/sdk/src/${entry}.ts`),
      // Its `paths` lead the inner packages to that commit's sources, so only other people's packages stay outside.
      tsconfig: 'tsconfig.json',
      packages: 'external',
      bundle: true,
      splitting: true,
      format: 'esm',
      platform: 'node',
      target: 'es2022',
      outdir: 'dist',
      outExtension: { '.js': '.mjs' },
    });
  } catch (error) {
    remove();
    throw error;
  }
  return { urlOf: (entry) => pathToFileURL(join(folder, 'dist', `${entry}.mjs`)).href, remove };
}
