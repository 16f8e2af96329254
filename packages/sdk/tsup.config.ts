import { forEdge, selfContained } from '../../tooling/tsup';

export default [
  {
    ...selfContained,
    entry: ['index', 'ai', 'local', 'testing', 'sqlite', 'postgres'].map((name) => `src/${name}.ts`),
  },
  forEdge({ ...selfContained, entry: ['src/index.ts', 'src/ai.ts'] }),
];
