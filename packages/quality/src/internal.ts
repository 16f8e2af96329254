// Shared with the CLI, which compiles it in. It is not part of the published package.

export { isSettled, mergeFindings } from './calibration/finding';
export { asGateLabelled } from './calibration/gate-calls';
export { describeCatches } from './calibration/uncaught';
export { taughtWarnings } from './evaluation/evaluation';
export { labelText } from './evaluation/example';
export { type Confusion, countPairs, reliabilityOf } from './evaluation/metrics';
export { type AnsweredOutcome, probabilitiesOf } from './evaluation/outcome';
export { SharedBudget } from './evaluation/shared-budget';
export type { ThresholdInForce } from './evaluation/thresholds-in-force';
export { answersOf, isLiveAudit, memberOf } from './production/answer';
export { surveyAudits } from './production/audit-survey';
export type { FigureName } from './production/counted';
export { groupKeyOf } from './production/group';
export { countedIn } from './production/quality';
export { curveOf } from './statistics/threshold';
