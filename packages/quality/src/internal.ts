// Shared with the CLI, which compiles it in. It is not part of the published package.

export { interval, pairedPValue, upperBound } from './binomial';
export { findingOf, mergeFindings } from './finding';
export { curveOf, fewestLabels, type Judged, labelsNeeded, pickThreshold } from './threshold';
