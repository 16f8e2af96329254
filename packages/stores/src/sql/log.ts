import type { DecisionStore, LogRow } from '@decisions/router';
import type { Dialect, Session } from '../database/database';
import { AMENDED_COLUMNS, assignmentsTo, valuesOf } from '../schema/log-columns';
import { countAnswers } from './answers';
import { type LogRanges, readPage } from './log-ranges';
import { readDailyTotals, sumUsage } from './usage';

type SharedLog = Pick<
  DecisionStore,
  'readLog' | 'tailLog' | 'lastSeq' | 'usage' | 'dailyTotals' | 'readReviews' | 'countAnswers' | 'amendLog'
>;
export type SqlLog = SharedLog & Pick<DecisionStore, 'pruneLog' | 'eraseLog'>;

const AMEND = `UPDATE decisions_log SET ${assignmentsTo(AMENDED_COLUMNS)} WHERE decision_id = ?`;

/** The part of the log that is the same on either database. */
export function sharedLog({ query, transaction }: Session, dialect: Dialect, ranges: LogRanges): SharedLog {
  return {
    readLog: (filter, { limit, before }) =>
      readPage(query, ranges.byTime(filter, 'DESC', before), 'at_ms DESC, seq DESC', limit),
    readReviews: (filter, { selection, limit, after }) =>
      readPage(query, ranges.byTime({ ...filter, selection }, 'ASC', after), 'at_ms, seq', limit),
    tailLog: (filter, { limit, afterSeq }) => readPage(query, ranges.byRisingSeq(filter, afterSeq), 'seq', limit),
    countAnswers: (filter) => countAnswers(query, ranges, filter),
    lastSeq: async (org) =>
      Number((await query('SELECT max(seq) AS seq FROM decisions_log WHERE org = ?', [org]))[0]?.seq ?? 0),
    usage: (filter) => sumUsage(query, ranges.byTime(filter, 'DESC'), dialect),
    dailyTotals: (filter) => readDailyTotals(query, filter),
    amendLog: ({ org, decisionId }, amend) =>
      transaction(async ({ query }) => {
        // With `org = ?`, stale statistics could lead PostgreSQL to read all of the org's rows.
        const [found] = await query(`SELECT org, body FROM decisions_log WHERE decision_id = ? ${dialect.rowLock}`, [
          decisionId,
        ]);
        if (found?.org !== org) return undefined;
        const row: LogRow = amend(JSON.parse(found.body as string));
        await query(AMEND, [...valuesOf(AMENDED_COLUMNS, row), decisionId]);
        return row;
      }),
  };
}
