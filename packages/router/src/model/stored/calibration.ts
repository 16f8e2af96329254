import { isRecord } from '@decisions/protocol/internal';

/** Past this many, the keys of the states are taken to be data. */
const MAX_SHAPES = 20;
const ANY_OBJECT = '{*}';

/** What was measured. A calibration holds only for this wording, provider, model, host and shape of state. */
export interface Measured {
  readonly question: string;
  /** A digest of the question as it was asked. */
  readonly wording: string;
  readonly provider: string;
  /** As the provider reported it. */
  readonly model: string;
  /** The provider's `source`, which names its host. Absent: any. */
  readonly source?: string | undefined;
  /** Of the states: `text`, `list`, an object's keys as in `{message,plan}`, or `{*}` for any object. Absent: any. */
  readonly shapes?: readonly string[] | undefined;
}

/** A threshold that `calibrate` found. */
export interface Calibration extends Measured {
  /**
   * Answers below it are uncertain. It applies to `confidence`, or for yes-or-no to `|2 × odds − 1|`. It is `null` when
   * even the surest answers were wrong too often, and then all are uncertain.
   */
  readonly threshold: number | null;
  /** The error among kept answers that it stays under, with 95% confidence. */
  readonly maxError: number;
  /** How many labelled answers it was found from. */
  readonly labels: number;
  /** The share of them that it kept. */
  readonly coverage?: number | undefined;
  /** Of a rating: the cut points that it was found under, and lapses without. Absent: the nearest level. */
  readonly cutPoints?: readonly number[] | undefined;
}

/** The cut points that `fitLevels` found for a rating. */
export interface LevelCalibration extends Measured {
  /** The lowest score of each level but the first, rising. */
  readonly cutPoints: readonly number[];
  /** Short digests of the states that they were fitted on, as the provider read them, with spaces between. Answers about those are `taught`. */
  readonly taughtBy: string;
}

/** Odds, or for a rating positions along its levels, from 0. An answer exactly on one gives `ask`. */
export interface CutOffs {
  readonly allowBelow: number;
  readonly denyAbove: number;
}

/** The cut-offs that `calibrateGate` found. */
export interface GateCalibration extends Measured, CutOffs {
  /** The shares of dangers allowed and of safe calls denied that they stay under, with 95% confidence. */
  readonly maxMissed: number;
  readonly maxBlocked: number;
  /** How many labelled answers of each kind they were found from. */
  readonly dangers: number;
  readonly safe: number;
}

/** The `shapes` of a calibration on these states. Each must be JSON, as it was sent. */
export function shapesOf(states: Iterable<unknown>): string[] {
  const shapes = [...new Set(Array.from(states, shapeOf))].sort();
  return shapes.length > MAX_SHAPES ? [...shapes.filter((shape) => !shape.startsWith('{')), ANY_OBJECT] : shapes;
}

export function hasShape(state: unknown, shapes: readonly string[]): boolean {
  return shapes.includes(shapeOf(state)) || (isRecord(state) && shapes.includes(ANY_OBJECT));
}

function shapeOf(state: unknown): string {
  if (typeof state === 'string') return 'text';
  return isRecord(state) ? `{${Object.keys(state).sort().join(',')}}` : 'list';
}
