import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LogFilter } from '@decisions/router';
import type { Queries } from './database';
import type { LogRanges } from './sql-log';
import { type Condition, type Selection, selectRows } from './sql-log-filter';

/** An index, and the part of a filter that it can seek by. */
interface Path {
  readonly index: string;
  readonly key: LogFilter;
}

/**
 * SQLite runs a statement on our thread, so each range covers at most `size` entries of one index, however few of them
 * match, and the event loop gets a turn before each. The index is named, since a range is short only in that one.
 */
export function shortRanges(query: Queries['query'], size: number): LogRanges {
  /** The column's value in the last entry of a full range. Absent if fewer entries are left. */
  const findEdge = async (column: string, order: string, { sql, values }: Selection): Promise<number | undefined> => {
    await nextTurn();
    const [edge] = await query(`SELECT ${column} FROM ${sql} ORDER BY ${column} ${order} LIMIT 1 OFFSET ?`, [
      ...values,
      size - 1,
    ]);
    return edge && Number(edge[column]);
  };

  async function* splitBySeq(
    filter: LogFilter,
    { index, key }: Path,
    { order, pastSeq, atMs }: { order: 'ASC' | 'DESC'; pastSeq?: number; atMs?: number },
  ): AsyncGenerator<Selection> {
    const [past, upTo] = order === 'ASC' ? ['seq > ?', 'seq <= ?'] : ['seq < ?', 'seq >= ?'];
    let edge = pastSeq;
    do {
      const rest: Condition[] = [
        ['at_ms = ?', atMs],
        [past, edge],
      ];
      edge = await findEdge('seq', order, selectRows(key, rest, index));
      yield selectRows(filter, [...rest, [upTo, edge]], index);
    } while (edge !== undefined);
  }

  return {
    // SQLite cannot seek to a pair (at_ms, seq), and any number of rows can share a millisecond. So a range stops short
    // of the millisecond at its edge, which is then split by seq.
    async *newestFirst(filter, before) {
      if (filter.decisionId !== undefined) {
        // One row at most, which its unique index finds.
        return yield selectRows(filter, [['(at_ms, seq) < (?, ?)', before?.atMs, before?.seq]]);
      }
      const path = await pathByTime(query, filter);
      if (before) yield* splitBySeq(filter, path, { order: 'DESC', atMs: before.atMs, pastSeq: before.seq });
      for (let atMs = before?.atMs; ; ) {
        const rest = olderThan(filter, atMs);
        atMs = await findEdge('at_ms', 'DESC', selectRows(olderThan(path.key, atMs), [], path.index));
        yield selectRows(atMs === undefined ? rest : { ...rest, sinceMs: atMs + 1 }, [], path.index);
        if (atMs === undefined) return;
        yield* splitBySeq(filter, path, { order: 'DESC', atMs });
      }
    },

    byRisingSeq: (filter, pastSeq) =>
      splitBySeq(filter, { index: 'decisions_log_by_seq', key: { org: filter.org } }, { order: 'ASC', pastSeq }),
  };
}

/** The index in order of time that is likely to hold the fewest rows to pass over. */
async function pathByTime(query: Queries['query'], filter: LogFilter): Promise<Path> {
  const { org, agent, subject, error, sinceMs, untilMs } = filter;
  const key = { org, sinceMs, untilMs };
  // A log that was already long when these two were added may lack them.
  const added: Path[] = [];
  if (subject !== undefined) added.push({ index: 'decisions_log_by_subject', key: { ...key, subject } });
  if (error) added.push({ index: 'decisions_log_by_error', key: { ...key, error: true } });
  for (const path of added) {
    if ((await query('SELECT 1 FROM sqlite_schema WHERE name = ?', [path.index])).length > 0) return path;
  }
  if (agent !== undefined) return { index: 'decisions_log_by_agent', key: { ...key, agent } };
  return { index: 'decisions_log_by_org', key };
}

/** The part of the filter that is older than a millisecond. */
function olderThan(filter: LogFilter, atMs: number | undefined): LogFilter {
  return atMs === undefined ? filter : { ...filter, untilMs: Math.min(atMs, filter.untilMs ?? atMs) };
}
