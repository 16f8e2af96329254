import type { DecisionStore, LogFilter } from '@decisions/router';
import type { RowFilter, Selections } from './log-filter';

type Position = Parameters<DecisionStore['readLog']>[1]['before'];

export type Order = 'ASC' | 'DESC';

/** Splits the rows that a filter selects into ranges that do not overlap. Each is read by one statement. */
export interface LogRanges {
  /** By `at_ms` and then `seq`, starting past `start`. */
  byTime(filter: RowFilter, order: Order, start?: Position): Selections;
  byRisingSeq(filter: LogFilter, afterSeq: number): Selections;
  /** In any order, and short enough that a result for each of a range's rows would fit in memory. */
  forCounting(filter: LogFilter): Selections;
}
