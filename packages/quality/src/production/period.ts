import { closedObject, parseInput } from '@decisions/protocol/internal';
import type { DecisionClient } from '@decisions/router';
import { periodShape } from '@decisions/router/internal';

/** The parts of a client that are read. None of them asks a provider. */
export type LogReader = Pick<DecisionClient, 'logs' | 'reviews' | 'definitions'>;

export interface QualityOptions {
  /** Only calls at or after this. */
  readonly since?: Date | undefined;
  /** Only calls before this. */
  readonly until?: Date | undefined;
}

/** The part of the log to read. */
export interface Period extends QualityOptions {
  readonly decisionName: string;
}

const optionsSchema = closedObject(periodShape);

export function periodOf(decisionName: string, options: QualityOptions): Period {
  return { ...parseInput(optionsSchema, options, ['options']), decisionName };
}
