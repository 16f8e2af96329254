import type { Options } from 'tsup';
import { library, withLocalWorker } from '../../tooling/build/tsup';

const command: Options = withLocalWorker({
  ...library,
  entry: ['src/main.ts'],
  format: 'esm',
  dts: false,
  clean: ['!browser/**'],
  // linkedom tries for this, and does without.
  external: ['canvas'],
  // CommonJS libraries that are compiled in call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});

const browser: Options = { entry: ['browser/*.ts'], outDir: 'dist/browser', format: 'esm', platform: 'browser' };

export default [command, browser];
