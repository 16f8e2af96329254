export { type LoadOptions, type LocalOptions, type LocalProvider, local } from './local';
export type { LoadProgress } from './shared-load';
