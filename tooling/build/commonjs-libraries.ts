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
 * Jest cannot `import()` from CommonJS, so those files use `require` throughout. It stays where the `import()` was, since
 * a bundler lets a missing package pass only if it is loaded directly inside a `try`.
 */
export const requireInCommonJs: NonNullable<Options['plugins']>[number] = {
  name: 'require-in-commonjs',
  renderChunk(code) {
    if (this.format !== 'cjs') return undefined;
    return {
      code: code
        .replace(/\(await import\(([^)]+)\)\)\.default/g, 'require($1)')
        .replaceAll('await import(', 'require('),
    };
  },
};

/** We send only text, and only over HTTP/1.1. These parts of undici would be a third of it, and load `node:http2`. */
export const withoutUnusedUndici: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'without-unused-undici',
  setup({ onLoad }) {
    onLoad({ filter: /undici[\\/]lib[\\/](dispatcher[\\/]client-h2|web[\\/]fetch[\\/]body)\.js$/ }, () => ({
      contents: 'module.exports = undefined;',
    }));
  },
};
