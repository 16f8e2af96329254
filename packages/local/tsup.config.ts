import { library, withLocalWorker } from '../../tooling/build/tsup';

export default withLocalWorker({ ...library, entry: ['src/index.ts'] });
