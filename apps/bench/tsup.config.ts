import { library } from '../../tooling/tsup';

export default { ...library, entry: ['src/main.ts', 'src/server.ts', 'src/worker.ts'], format: 'esm', dts: false };
