import { forEdge, library } from '../../tooling/tsup';

export default [library, forEdge(library)];
