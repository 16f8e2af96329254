import { setTimeout as sleep } from 'node:timers/promises';
import type { Session } from '../database/database';
import { assignmentsTo, ERASED_COLUMNS, valuesOf } from '../schema/log-columns';
import { type SqlLog, sharedLog } from '../sql/log';
import { sqliteDialect } from './dialect';
import { shortRanges } from './ranges';

/** Rows for one statement or transaction, which then takes a few milliseconds. */
const READ_STEP = 1000;
const COUNT_STEP = 4000;
const WRITE_STEP = 100;
/** Other processes poll for the write lock, and would seldom find it free between steps with no pause. */
const WRITE_PAUSE_MS = 1;

export function sqliteLog(session: Session): SqlLog {
  const { query, transaction } = session;
  return {
    ...sharedLog(session, sqliteDialect, {
      ...shortRanges(query, READ_STEP),
      forCounting: (filter) => shortRanges(query, COUNT_STEP).byTime(filter, 'ASC'),
    }),

    async pruneLog(filter, options) {
      const pruned = { ...filter, isUnlabelled: options?.keepLabelled };
      let total = 0;
      for await (const { sql, values } of shortRanges(query, WRITE_STEP).byTime(pruned, 'DESC')) {
        total += (await transaction((step) => step.query(`DELETE FROM ${sql} RETURNING seq`, values))).length;
        await sleep(WRITE_PAUSE_MS);
      }
      return total;
    },

    async eraseLog(rows) {
      const statement = `UPDATE decisions_log SET ${assignmentsTo(ERASED_COLUMNS)} WHERE decision_id = ? AND org = ?`;
      for (let start = 0; start < rows.length; start += WRITE_STEP) {
        await transaction(async (step) => {
          for (const row of rows.slice(start, start + WRITE_STEP))
            await step.query(statement, [...valuesOf(ERASED_COLUMNS, row), row.decisionId, row.org]);
          if (start + WRITE_STEP >= rows.length) step.scrubAfterCommit?.();
        });
        await sleep(WRITE_PAUSE_MS);
      }
    },
  };
}
