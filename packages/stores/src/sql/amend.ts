import type { DecisionStore, LogRow } from '@decisions/router';
import type { Session } from '../database/database';
import { AMENDED_COLUMNS, assignmentsTo } from '../schema/log-columns';

const UPDATE = `UPDATE decisions_log SET ${assignmentsTo(AMENDED_COLUMNS)} WHERE decision_id = ?`;

/** `lock` is what keeps other writers from the row until the transaction ends, where the transaction alone does not. */
export function logAmender({ transaction }: Session, lock: '' | 'FOR UPDATE'): DecisionStore['amendLog'] {
  return ({ org, decisionId }, amend) =>
    transaction(async ({ query }) => {
      // With `org = ?`, stale statistics could lead PostgreSQL to read all of the org's rows.
      const [found] = await query(`SELECT org, body FROM decisions_log WHERE decision_id = ? ${lock}`, [decisionId]);
      if (found?.org !== org) return undefined;
      const row: LogRow = amend(JSON.parse(found.body as string));
      await query(UPDATE, [...AMENDED_COLUMNS.map(({ read }) => read({ row })), decisionId]);
      return row;
    });
}
