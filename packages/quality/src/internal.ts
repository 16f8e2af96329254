// Shared with the CLI, which compiles it in. It is not part of the published package.

export { labelText } from './example';
export { mergeFindings } from './finding';
export { countPairs, reliabilityOf } from './metrics';
export { type AnsweredOutcome, probabilitiesOf } from './outcome';
export { curveOf } from './threshold';
export type { ThresholdInForce } from './thresholds-in-force';
