import { library } from '../../tooling/build/tsup';

// It uses the built SDK, as an application would. Only the CLI's file reader and terminal helpers are compiled in.
export default {
  ...library,
  entry: { main: 'src/main.ts', web: 'src/web/main.ts', console: 'src/console.ts', browser: 'browser/inbox.ts' },
  format: 'esm',
  dts: false,
  noExternal: ['@decisions/cli/internal'],
};
