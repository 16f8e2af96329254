import { library, withLocalWorker } from '../../tooling/tsup';

export default withLocalWorker({
  ...library,
  entry: ['src/main.ts'],
  format: 'esm',
  dts: false,
  // linkedom tries for this, and does without.
  external: ['canvas'],
  // CommonJS libraries that are compiled in call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});
