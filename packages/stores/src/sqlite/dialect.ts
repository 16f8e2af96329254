import { DAY_MS } from '@decisions/router/internal';
import type { Dialect } from '../database/database';
import { addToTotals, GROUP } from '../schema/totals';

const DAY_AGO_MS = `strftime('%s', 'now') * 1000 - ${DAY_MS}`;

export const sqliteDialect: Dialect = {
  serialKey: 'INTEGER PRIMARY KEY AUTOINCREMENT',
  rowLock: '',
  // A float, since a sum of integers fails when it overflows. The totals' columns turn it into an integer if it fits.
  toPico: (column) => `round(${column} * 1e12)`,
  chanceGaps: 0,

  async keepTotals({ query }) {
    await query(`CREATE TRIGGER decisions_log_added AFTER INSERT ON decisions_log BEGIN
      ${addToTotals('decisions_log WHERE seq = new.seq', sqliteDialect)}; END`);
    await query(`CREATE TRIGGER decisions_log_pruned AFTER DELETE ON decisions_log BEGIN
      DELETE FROM decisions_pruned WHERE decision_id IN (SELECT decision_id FROM decisions_pruned WHERE at_ms < ${DAY_AGO_MS} LIMIT 2);
      INSERT OR IGNORE INTO decisions_pruned SELECT old.decision_id, old.at_ms WHERE old.at_ms >= ${DAY_AGO_MS};
      UPDATE decisions_totals SET pruned_until_ms = old.at_ms + 1 WHERE pruned_until_ms <= old.at_ms AND (${GROUP}) =
        (old.org, old.at_ms / ${DAY_MS}, old.agent, coalesce(old.provider, ''), coalesce(old.decision_name, '')); END`);
  },
};
