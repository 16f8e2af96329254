import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';
import tsconfig from './tsconfig.json' with { type: 'json' };

// Tests import packages by their public names, which resolve to source as they do for the type checker.
const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [path = '']]) => ({
  find: new RegExp(`^${name.replace('*', '(.+)')}$`),
  replacement: resolve(import.meta.dirname, path.replace('*', '$1')),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['{packages,apps,interop,tooling}/**/*.test.ts'],
    setupFiles: ['tooling/clear-environment.ts'],
    // Many tests wait on a server or a timer, so two cores have room for two files at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    unstubEnvs: true,
  },
});
