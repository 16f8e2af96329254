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
