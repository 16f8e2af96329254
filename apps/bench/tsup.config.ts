import { library } from '../../tooling/build/tsup';

// Side by side in dist, since they start each other by name.
const entry = {
  main: 'src/main.ts',
  worker: 'src/harness/worker.ts',
  providers: 'src/harness/providers.ts',
  caller: 'src/traffic/caller.ts',
  member: 'src/ledger/member.ts',
  neighbours: 'src/tenants/neighbours.ts',
  reader: 'src/quality/reader.ts',
};

export default { ...library, entry, format: 'esm', dts: false };
