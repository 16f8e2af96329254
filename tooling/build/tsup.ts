import { basename } from 'node:path';
import type { Options } from 'tsup';
import { builtinsWithoutRequire, requireInCommonJs, withoutUnusedUndici } from './commonjs-libraries';
import { thirdPartyNotices } from './third-party-notices';

/** Build settings that every package shares. Paths are relative to the package. */
export const library: Options = {
  entry: ['src/index.ts'],
  // Inner packages are compiled in from source, so that no install ever asks a registry for the scope.
  tsconfig: '../../tsconfig.json',
  // So is undici, which as published cannot load inside a bundle that is an ES module.
  noExternal: [/^@decisions\//, /^undici\//],
  format: ['esm', 'cjs'],
  target: 'es2022',
  // `npm test` checks the types. An install from git lacks the optional peers that a check would need.
  dts: { compilerOptions: { noCheck: true } },
  // Without shared chunks, each CommonJS entry would get its own copy of every module.
  splitting: true,
  removeNodeProtocol: false,
  // With this, Rollup writes the CommonJS. tsup's own way rewrites `?.` and class fields into slow helpers.
  treeshake: { moduleSideEffects: false },
  // The edge build runs beside this one, and cleans its own folder.
  clean: ['!edge/**'],
  esbuildPlugins: [thirdPartyNotices, builtinsWithoutRequire, withoutUnusedUndici],
  plugins: [requireInCommonJs],
};

/** The same build, and beside it the entry of the local model's thread, which is started by its file name. */
export function withLocalWorker(options: Options & { readonly entry: string[] }): Options {
  const named = Object.fromEntries(options.entry.map((path) => [basename(path, '.ts'), path]));
  return {
    ...options,
    entry: { ...named, 'local-worker': '../../packages/local/src/local-worker.ts' },
    dts: typeof options.dts === 'object' && { ...options.dts, entry: named },
    // It is a syntax error in CommonJS, where the file is found from `__dirname`.
    esbuildOptions: (esbuild, { format }) => {
      if (format === 'cjs') esbuild.define = { ...esbuild.define, 'import.meta.url': 'undefined' };
    },
  };
}

/** The same package for runtimes that have only `fetch`. A file named `x.edge.ts` takes the place of `x.ts`. */
export function forEdge(options: Options): Options {
  return {
    ...options,
    outDir: 'dist/edge',
    format: 'esm',
    platform: 'browser',
    dts: false,
    esbuildOptions: (esbuild) => {
      esbuild.resolveExtensions = ['.edge.ts', '.ts', '.js'];
    },
  };
}
