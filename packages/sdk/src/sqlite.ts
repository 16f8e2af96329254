export { sqlite } from '@decisions/stores/internal';
