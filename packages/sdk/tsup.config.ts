import { library } from '../../tooling/tsup';

// The inner packages are compiled in from source, so that installing the SDK never asks a registry for them.
export default {
  ...library,
  entry: ['src/index.ts', 'src/local.ts', 'src/testing.ts'],
  tsconfig: '../../tsconfig.json',
  noExternal: [/^@decisions\//],
};
