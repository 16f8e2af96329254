export { type CalibrationOptions, type CalibrationResult, calibrate } from './calibrate';
export { type Comparison, compare } from './compare';
export { evaluate } from './evaluate';
export type { Evaluation, QuestionEvaluation } from './evaluation';
export type { Example } from './example';
export type { CalibrationFinding } from './finding';
export type { AnsweredOutcome, Outcome } from './outcome';
export type { ThresholdInForce } from './thresholds-in-force';
export type { EvaluationOptions } from './trial';
