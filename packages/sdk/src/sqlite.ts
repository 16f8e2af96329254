export { sqlite } from '@decisions/stores';
