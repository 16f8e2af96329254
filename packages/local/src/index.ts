export { type LearnOptions, type LearnProgress, type LearnResult, learn } from './learning/learn';
export type { LearnFinding } from './learning/learn-question';
export { type Learned, MAX_LEARNED_BYTES } from './learning/learned-file';
export type { LoadProgress } from './loading';
export { type LoadOptions, type LocalOptions, type LocalProvider, local } from './provider/local';
