// Shared with the SDK and the CLI, which compile it in. It is not part of the published package.

export { certaintyOf, wordingOf } from './named/calibration';
export { builders } from './question';
