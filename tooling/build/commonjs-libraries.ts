import { isBuiltin } from 'node:module';
import type { Options } from 'tsup';

/**
 * Lets a CommonJS library that is compiled in reach Node's modules without `require`, which an ES module lacks. A
 * `createRequire` banner would not survive the application's own bundler, which may turn the module into CommonJS.
 */
export const builtinsWithoutRequire: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'builtins-without-require',
  setup({ onResolve, onLoad }) {
    const namespace = 'required';
    onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
      kind === 'require-call' && (isBuiltin(path) || path.startsWith('node:')) ? { path, namespace } : undefined,
    );
    onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/**
 * A bundler lets a missing package pass only if it is loaded directly inside a `try`. tsup's CommonJS would move the
 * load into a callback, and an application that brings its own pool would then need pg to build.
 */
export const pgStaysOptional: NonNullable<Options['plugins']>[number] = {
  name: 'pg-stays-optional',
  renderChunk(code) {
    if (this.format !== 'cjs' || !code.includes('import("pg")')) return undefined;
    return { code: code.replace('import("pg")', '{ default: require("pg") }') };
  },
};
