// Shared with the other packages and the CLI, which compile it in. It is not part of the published package.

export { DEFAULT_MAX_FAILURES } from './batch/stop-rule';
export { creditsFromBalances } from './ledger/read-credit';
export { AnswerTally } from './log/answer-totals';
export { erasedRow } from './log/erased-row';
export { periodShape } from './log/query';
export { hasShape, shapesOf } from './named/calibration';
export { DEFAULT_SHADOW_SHARE } from './named/definitions';
export { LAPSE_CAUSES } from './named/lapse-notice';
export { certaintyOf, thresholdsOf } from './named/thresholds';
export { DEFAULT_MIN_CONFIDENCE } from './request/call';
export { gateVerdict, parseCutOffs, parseCutOffsUpTo } from './request/gate';
export { bindingPrivacy } from './request/layers';
export { settingsShape } from './request/options';
export { builders } from './request/question';
export { wordingOf } from './request/wording';
export { isKept, verdictOf } from './result/verdict';
export { checkLabel, choicesOf, loggedChoices } from './review/choices';
export { IS_SELECTED, openQuestions } from './review/queue';
export type { ReviewSelection } from './store/port';
