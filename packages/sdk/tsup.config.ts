import { forEdge, library, withLocalWorker } from '../../tooling/build/tsup';

export default [
  withLocalWorker({
    ...library,
    entry: ['index', 'adapter', 'ai', 'quality', 'local', 'testing', 'sqlite', 'postgres'].map(
      (name) => `src/${name}.ts`,
    ),
  }),
  forEdge({ ...library, entry: ['src/index.ts', 'src/adapter.ts', 'src/ai.ts', 'src/quality.ts'] }),
];
