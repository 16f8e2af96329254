import { placeholders, type Session } from './database';
import { type LogRanges, logReader, type SqlLog } from './sql-log';
import { selectRows } from './sql-log-filter';

/** Pruning goes in steps, so that it never keeps other writers waiting for long. */
const PRUNE_STEP = 5000;

/**
 * Erasing and pruning lock rows in no set order, so an org's take turns. As a condition, the lock is taken before the
 * first row is read and costs no round trip. The ledger only inserts, and never asks for it.
 */
const IN_TURN = "(SELECT pg_advisory_xact_lock(hashtext('decisions_log'), hashtext(?))) IS NOT NULL";

/** The server does the waiting, so a range can be of any length. */
const RANGES: LogRanges = {
  newestFirst(filter, before) {
    // Only the tighter of the two upper bounds is sent, or the index scan could start from the other.
    if (!before || before.atMs >= (filter.untilMs ?? Infinity)) return [selectRows(filter)];
    return [selectRows({ ...filter, untilMs: undefined }, [['(at_ms, seq) < (?, ?)', before.atMs, before.seq]])];
  },
  byRisingSeq: (filter, afterSeq) => [selectRows(filter, [['seq > ?', afterSeq]])],
};

export function postgresLog({ query, transaction }: Session): SqlLog {
  return {
    ...logReader(query, RANGES),

    async pruneLog(filter) {
      const { sql, values } = selectRows(filter);
      const step = `DELETE FROM decisions_log
        WHERE ${IN_TURN} AND seq IN (SELECT seq FROM ${sql} LIMIT ${PRUNE_STEP}) RETURNING seq`;
      for (let total = 0; ; ) {
        const { length } = await transaction((each) => each.query(step, [filter.org, ...values]));
        total += length;
        if (length < PRUNE_STEP) return total;
      }
    },

    async eraseLog(rows) {
      for (const org of new Set(rows.map((row) => row.org))) {
        const erased = rows.filter((row) => row.org === org).map((row) => [row.decisionId, JSON.stringify(row)]);
        // With `org = ?`, stale statistics could lead the planner to read all of the org's rows to find these few.
        const statement = `UPDATE decisions_log SET body = erased.body, subject = NULL
          FROM (VALUES ${erased.map(() => placeholders(2))}) AS erased (id, body)
          WHERE ${IN_TURN} AND decision_id = erased.id AND org IS NOT DISTINCT FROM ?`;
        await transaction((sql) => sql.query(statement, [...erased.flat(), org, org]));
      }
    },
  };
}
