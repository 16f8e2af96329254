import { library, withLocalWorker } from '../../tooling/tsup';

export default withLocalWorker({ ...library, entry: ['src/index.ts'] });
