import type { Options } from 'tsup';

/** Build settings that every library package shares. Paths are relative to the package. */
export const library: Options = {
  entry: ['src/index.ts'],
  tsconfig: '../../tooling/tsconfig.base.json',
  format: ['esm', 'cjs'],
  target: 'es2022',
  dts: true,
  // Without shared chunks, each CommonJS entry would get its own copy of every module.
  splitting: true,
  removeNodeProtocol: false,
  sourcemap: true,
  // The edge build runs beside this one, and cleans its own folder.
  clean: ['!edge/**'],
};

/** Compiles the inner packages in from source, so that installing the result never asks a registry for them. */
export const selfContained: Options = { ...library, tsconfig: '../../tsconfig.json', noExternal: [/^@decisions\//] };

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
