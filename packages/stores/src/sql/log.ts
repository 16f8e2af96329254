import type { DecisionStore } from '@decisions/router';
import type { Dialect, Queries } from '../database/database';
import { countAnswers } from './answers';
import type { LogRanges } from './log-ranges';
import { readPage } from './page';
import { readDailyTotals, sumUsage } from './usage';

type LogReader = Pick<
  DecisionStore,
  'readLog' | 'tailLog' | 'lastSeq' | 'usage' | 'dailyTotals' | 'readReviews' | 'countAnswers'
>;
export type SqlLog = LogReader & Pick<DecisionStore, 'pruneLog' | 'eraseLog' | 'amendLog'>;

export function logReader(query: Queries['query'], dialect: Dialect, ranges: LogRanges): LogReader {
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
  };
}
