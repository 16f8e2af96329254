// Shared with the SDK and the CLI, which compile it in. It is not part of the published package.

export { DEFAULT_MIN_CONFIDENCE } from './call';
export { known } from './known';
export { certaintyOf, wordingOf } from './named/calibration';
export { builders } from './question';
