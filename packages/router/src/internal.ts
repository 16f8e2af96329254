// Shared with the other packages and the CLI, which compile it in. It is not part of the published package.

export { DEFAULT_MAX_FAILURES } from './batch/stop-rule';
export { checkFit } from './definitions/check-fit';
export { DEFAULT_SHADOW_SHARE } from './definitions/definitions';
export { periodShape } from './log/query';
export { isKept, isTaught, verdictOf } from './model/answer';
export { AnswerTally } from './model/answer-tally';
export { DEFAULT_MIN_CONFIDENCE } from './model/call';
export { loggedChoices } from './model/choices';
export { sortedJson, stateDigestOf, wordingOf } from './model/digest';
export { cutOffsInForce, judge, riskOf, riskVerdict } from './model/gate';
export type { AnsweredBy } from './model/holding';
export { areSameCutPoints, levelAt, levelsInForce, withLevels } from './model/levels';
export type { Owner } from './model/owner';
export { defaultModel } from './model/providers';
export { builders } from './model/question';
export type { ReviewSelection } from './model/review-queue';
export { IS_SELECTED, openQuestions } from './model/review-queue';
export { hasShape, shapesOf } from './model/stored/calibration';
export { erasedRow } from './model/stored/erased-row';
export { addUp, DAY_MS, monthOf, toPico, totalsOfRow, toUsd } from './model/stored/totals';
export { certaintyOf, thresholdsOf } from './model/thresholds';
export { highestRisk, parseCutOffsUpTo } from './request/cut-offs';
export { bindingPrivacy } from './request/layers';
export { settingsShape } from './request/options';
export { maskSecrets } from './request/secrets/mask-secrets';
export { ERASURES_KEPT_MS, grantOf, STORE_METHODS } from './store/port';
export { LAPSE_CAUSES } from './telemetry/lapse-notice';
