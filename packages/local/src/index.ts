export { type LocalOptions, type LocalProvider, local } from './local';
export type { LoadOptions, LoadProgress } from './shared-load';
