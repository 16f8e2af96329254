import { DecisionError } from '@decisions/protocol';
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
  const period = parseInput(optionsSchema, options, ['options']);
  // It would hold no calls, and so never an alarm.
  if (period.since && period.until && period.since >= period.until)
    throw new DecisionError('decision_invalid', 'The period is empty: since must be earlier than until.');
  return { ...period, decisionName };
}
