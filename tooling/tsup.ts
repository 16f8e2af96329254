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
  clean: true,
};

/** Compiles the inner packages in from source, so that installing the result never asks a registry for them. */
export const selfContained: Options = { ...library, tsconfig: '../../tsconfig.json', noExternal: [/^@decisions\//] };
