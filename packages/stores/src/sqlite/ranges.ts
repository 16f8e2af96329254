import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Query } from '../database/database';
import { type Condition, type RowFilter, type Selection, selectRows } from '../sql/log-filter';
import type { LogRanges, Order } from '../sql/log-ranges';

/** An index, and the part of a filter that it can seek by. */
interface Path {
  readonly index: string;
  readonly key: RowFilter;
}

/**
 * SQLite runs a statement on our thread, so each range covers at most `size` entries of one index, however few of them
 * match, and the event loop gets a turn before each. The index is named, since a range is short only in that one.
 */
export function shortRanges(query: Query, size: number): Omit<LogRanges, 'forCounting'> {
  /** The column's value in the last entry of a full range. Absent if fewer entries are left. */
  const findEdge = async (column: string, order: Order, { sql, values }: Selection): Promise<number | undefined> => {
    await nextTurn();
    const [edge] = await query(`SELECT ${column} FROM ${sql} ORDER BY ${column} ${order} LIMIT 1 OFFSET ?`, [
      ...values,
      size - 1,
    ]);
    return edge && Number(edge[column]);
  };

  async function* splitBySeq(
    filter: RowFilter,
    { index, key }: Path,
    { order, pastSeq, atMs }: { order: Order; pastSeq?: number; atMs?: number },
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
    async *byTime(filter, order, start) {
      const [past, shortOf] = order === 'ASC' ? [newerThan, olderThan] : [olderThan, newerThan];
      if (filter.decisionId !== undefined) {
        // One row at most, which its unique index finds.
        return yield selectRows(filter, [
          [`(at_ms, seq) ${order === 'ASC' ? '>' : '<'} (?, ?)`, start?.atMs, start?.seq],
        ]);
      }
      const path = await pathByTime(query, filter);
      if (start) yield* splitBySeq(filter, path, { order, atMs: start.atMs, pastSeq: start.seq });
      for (let atMs = start?.atMs; ; ) {
        const rest = past(filter, atMs);
        atMs = await findEdge('at_ms', order, selectRows(past(path.key, atMs), [], path.index));
        yield selectRows(shortOf(rest, atMs), [], path.index);
        if (atMs === undefined) return;
        yield* splitBySeq(filter, path, { order, atMs });
      }
    },

    byRisingSeq: (filter, pastSeq) =>
      splitBySeq(filter, { index: 'decisions_log_by_seq', key: { org: filter.org } }, { order: 'ASC', pastSeq }),
  };
}

/** The index in order of time that is likely to hold the fewest rows to pass over. */
async function pathByTime(query: Query, filter: RowFilter): Promise<Path> {
  const { org, agent, subject, error, selection, purpose, decisionName, sinceMs, untilMs } = filter;
  const key = { org, sinceMs, untilMs };
  // A log that was already long when these were added may lack them.
  const added: Path[] = [];
  if (subject !== undefined) added.push({ index: 'decisions_log_by_subject', key: { ...key, subject } });
  if (error) added.push({ index: 'decisions_log_by_error', key: { ...key, error: true } });
  if (agent !== undefined) {
    if (selection) added.push({ index: `decisions_log_in_${selection}`, key: { ...key, agent, selection } });
    if (purpose && purpose !== 'live')
      added.push({ index: 'decisions_log_by_purpose', key: { ...key, agent, purpose } });
    if (decisionName !== undefined)
      added.push({ index: 'decisions_log_by_decision', key: { ...key, agent, decisionName } });
  }
  for (const path of added) {
    if ((await query('SELECT 1 FROM sqlite_schema WHERE name = ?', [path.index])).length > 0) return path;
  }
  if (agent !== undefined) return { index: 'decisions_log_by_agent', key: { ...key, agent } };
  return { index: 'decisions_log_by_org', key };
}

/** The part of the filter that is older than a millisecond. */
function olderThan(filter: RowFilter, atMs: number | undefined): RowFilter {
  return atMs === undefined ? filter : { ...filter, untilMs: Math.min(atMs, filter.untilMs ?? atMs) };
}

function newerThan(filter: RowFilter, atMs: number | undefined): RowFilter {
  return atMs === undefined ? filter : { ...filter, sinceMs: Math.max(atMs + 1, filter.sinceMs ?? atMs) };
}
