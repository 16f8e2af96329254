import { forEdge, library } from '../../tooling/build/tsup';

export default [library, forEdge(library)];
