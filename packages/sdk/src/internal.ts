// Shared with the CLI, which compiles it in. It is not part of the published package.

export { toActions, toMicro, withoutUndefined } from '@decisions/protocol/internal';
export * from '@decisions/quality/internal';
export {
  choicesOf,
  DEFAULT_MAX_FAILURES,
  DEFAULT_SHADOW_SHARE,
  LAPSE_CAUSES,
  loggedChoices,
  openQuestions,
  toPico,
  toUsd,
  verdictOf,
} from '@decisions/router/internal';
export { sqlitePath, storeAt } from './store-at';
