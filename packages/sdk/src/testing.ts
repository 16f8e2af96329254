export { checkStore } from '@decisions/stores';
export * from '@decisions/testing';
