import { groupBy } from '@decisions/protocol/internal';
import type { Session } from '../database/database';
import { ERASED_COLUMNS, valuesOf } from '../schema/log-columns';
import { type SqlLog, sharedLog } from '../sql/log';
import { selectRows, UNLABELLED } from '../sql/log-filter';
import { postgresDialect } from './dialect';
import { postgresRanges } from './ranges';

/** Pruning goes in steps, so that it never keeps other writers waiting for long. */
const PRUNE_STEP = 5000;

/**
 * Erasing and pruning lock rows in no set order, so an org's take turns. As a condition, the lock is taken before the
 * first row is read and costs no round trip. The ledger only inserts, and never asks for it.
 */
const IN_TURN = "(SELECT pg_advisory_xact_lock(hashtext('decisions_log'), hashtext(?))) IS NOT NULL";

const ERASED_NAMES: readonly string[] = ERASED_COLUMNS.map(({ name }) => name);
const ERASED_VALUES = `(?, ${ERASED_COLUMNS.map(({ type }) => `?::${type}`)})`;

export function postgresLog(session: Session): SqlLog {
  const { query, transaction } = session;
  return {
    ...sharedLog(session, postgresDialect, postgresRanges(query)),

    async pruneLog(filter, options) {
      const { sql, values } = selectRows({ ...filter, isUnlabelled: options?.keepLabelled });
      // A row that is labelled while the statement runs is checked again, but only by the outer conditions.
      const step = `WITH chosen AS (SELECT seq FROM ${sql} LIMIT ${PRUNE_STEP}), deleted AS (
          DELETE FROM decisions_log
          WHERE ${IN_TURN} AND seq IN (TABLE chosen) ${options?.keepLabelled ? `AND ${UNLABELLED}` : ''} RETURNING seq)
        SELECT (SELECT count(*) FROM chosen) AS chosen, (SELECT count(*) FROM deleted) AS deleted`;
      for (let total = 0; ; ) {
        const [counts] = await transaction((each) => each.query(step, [...values, filter.org]));
        total += Number(counts?.deleted);
        if (Number(counts?.chosen) < PRUNE_STEP) return total;
      }
    },

    async eraseLog(rows) {
      for (const [org, theirs] of groupBy(rows, (row) => row.org)) {
        const erased = theirs.map((row) => [row.decisionId, ...valuesOf(ERASED_COLUMNS, row)]);
        // With `org = ?`, stale statistics could lead the planner to read all of the org's rows to find these few.
        const statement = `UPDATE decisions_log SET ${ERASED_NAMES.map((name) => `${name} = erased.${name}`)}
          FROM (VALUES ${erased.map(() => ERASED_VALUES)}) AS erased (id, ${ERASED_NAMES})
          WHERE ${IN_TURN} AND decision_id = erased.id AND org IS NOT DISTINCT FROM ?`;
        await transaction((sql) => sql.query(statement, [...erased.flat(), org, org]));
      }
    },
  };
}
