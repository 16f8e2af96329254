export { type JevOptions, type JevProvider, jev } from './jev';
