// Shared with the CLI, which compiles it in. It is not part of the published package.

export { toActions, toMicro, withoutUndefined } from '@decisions/protocol/internal';
export * from '@decisions/quality/internal';
export {
  DEFAULT_MAX_FAILURES,
  LAPSE_CAUSES,
} from '@decisions/router/internal';
export { sqlitePath } from './store-at';
