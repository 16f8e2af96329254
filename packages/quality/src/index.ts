export type { CalibrationFinding } from './finding';
