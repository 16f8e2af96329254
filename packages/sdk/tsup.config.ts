import { selfContained } from '../../tooling/tsup';

export default {
  ...selfContained,
  entry: ['index', 'local', 'testing', 'sqlite', 'postgres'].map((name) => `src/${name}.ts`),
};
