// Shared with the SDK and the CLI, which compile it in. It is not part of the published package.

export { DEFAULT_MAX_FAILURES } from './batch/stop-rule';
export { certaintyOf } from './named/calibration';
export { DEFAULT_MIN_CONFIDENCE } from './request/call';
export { builders } from './request/question';
export { wordingOf } from './request/wording';
