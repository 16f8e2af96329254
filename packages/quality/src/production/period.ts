import { DecisionError } from '@decisions/protocol';
import { closedObject, parseInput } from '@decisions/protocol/internal';
import type { AnswerTotals, DecisionClient } from '@decisions/router';
import { DAY_MS, periodShape } from '@decisions/router/internal';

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

const MAX_READS = 3;

const optionsSchema = closedObject(periodShape);

export function periodOf(decisionName: string, options: QualityOptions): Period {
  const period = parseInput(optionsSchema, options, ['options']);
  if (period.since && period.until && period.since >= period.until)
    throw new DecisionError('decision_invalid', 'The period is empty: since must be earlier than until.');
  return { ...period, decisionName };
}

/**
 * The part of a period in which the log has lost no row. What a prune or an eviction leaves of earlier time is mostly
 * labelled or queued calls, and no fair sample. `isShortened` says that some of the period is left out.
 */
export function wholePartOf(period: Period, completeSince: Date | undefined): { part: Period; isShortened: boolean } {
  if (!completeSince || (period.since && period.since >= completeSince)) return { part: period, isShortened: false };
  const since = period.until && period.until < completeSince ? period.until : completeSince;
  return { part: { ...period, since }, isShortened: true };
}

/** Gives `read` the time from which the log is complete, and reads again if rows were removed meanwhile. */
export async function readWhole<Result>(
  logs: LogReader['logs'],
  decisionName: string,
  read: (completeSince: Date | undefined) => Promise<Result>,
): Promise<Result> {
  let before = await logs.completeSince({ decisionName });
  for (let reads = 1; ; reads++) {
    const result = await read(before);
    const after = await logs.completeSince({ decisionName });
    // A busy memory store never stops evicting, but loses only a few rows during a read.
    if (after?.getTime() === before?.getTime() || reads === MAX_READS) return result;
    before = after;
  }
}

export function isIn({ since, until }: Period, atMs: number): boolean {
  return atMs >= (since?.getTime() ?? -Infinity) && atMs < (until?.getTime() ?? Infinity);
}

/** The totals of a part of `whole`, oldest first. Only the days that the part cuts through are counted again. */
export async function totalsIn(
  logs: LogReader['logs'],
  part: Period,
  whole: Period,
  totals: readonly AnswerTotals[],
): Promise<AnswerTotals[]> {
  const sinceMs = part.since && part.since !== whole.since ? part.since.getTime() : -Infinity;
  const untilMs = part.until?.getTime() ?? Infinity;
  const days = [...new Set(totals.map(({ day }) => day))].map((day) => {
    const [fromMs, toMs] = [Math.max(day * DAY_MS, sinceMs), Math.min((day + 1) * DAY_MS, untilMs)];
    if (toMs - fromMs === DAY_MS) return totals.filter((each) => each.day === day);
    const since = new Date(Math.max(fromMs, part.since?.getTime() ?? fromMs));
    return since.getTime() < toMs
      ? logs.answers({ ...part, since, until: new Date(toMs), withErased: true, withGate: true })
      : [];
  });
  return (await Promise.all(days)).flat();
}
