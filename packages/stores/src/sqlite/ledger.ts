import type { OrgCredit } from '@decisions/router';
import { grantOf, totalsOfRow } from '@decisions/router/internal';
import { type Ledger, placeholders, type Queries, type Row, type Session } from '../database/database';
import { LOG_COLUMN_NAMES, LOG_COLUMNS } from '../schema/log-columns';
import { type DaySpend, withSpend } from '../schema/spend';
import { creditOf, NO_ACCOUNT, othersHolds } from '../sql/holds';

const SAVE_HOLDS =
  'INSERT INTO decisions_accounts (org, holds) VALUES (?, ?) ON CONFLICT (org) DO UPDATE SET holds = excluded.holds';
const SAVE_CHARGE = `INSERT INTO decisions_accounts (org, balance, spend) VALUES (?, ?, ?)
  ON CONFLICT (org) DO UPDATE SET balance = excluded.balance, spend = coalesce(excluded.spend, spend)`;
const INSERT_ROW = `INSERT INTO decisions_log (${LOG_COLUMN_NAMES}) VALUES ${placeholders(LOG_COLUMNS.length)}`;

/** Holds and charges on SQLite, where statements are cheap and a transaction shuts out every other writer. */
export function sqliteLedger(database: Session): Ledger {
  return {
    async hold({ holder, ttlMs, requests }) {
      const credits = new Map<string, OrgCredit>();
      const orgs = requests.map(({ org }) => org);
      const isLimited = (account: Row | undefined): boolean =>
        Boolean(account && (account.balance !== null || account.holds));
      // Orgs with no credits and no cap need no write lock.
      if (!requests.some(({ usd }) => usd) && ![...(await accountsOf(database, orgs)).values()].some(isLimited))
        return credits;
      return database.transaction(async (sql) => {
        const nowMs = Date.now();
        const accounts = await accountsOf(sql, orgs);
        for (const request of requests) {
          const { org, usd } = request;
          const account = accounts.get(org) ?? NO_ACCOUNT;
          if (!usd && !isLimited(account)) continue;
          const holds = othersHolds(account, holder).filter(([, [, expiresAtMs]]) => expiresAtMs > nowMs);
          const credit = creditOf(request, account, holds);
          const { microActions, picoUsd } = grantOf(request, credit);
          if (microActions > 0 || picoUsd > 0) holds.push([holder, [microActions, nowMs + ttlMs, picoUsd]]);
          const json = holds.length > 0 ? JSON.stringify(Object.fromEntries(holds)) : null;
          if (json !== account.holds) await sql.query(SAVE_HOLDS, [org, json]);
          if (usd || credit.balance !== undefined) credits.set(org, credit);
        }
        return credits;
      });
    },

    record: (entries) =>
      database.transaction(async (sql) => {
        const earlier = await sql.query(
          `SELECT value AS decision_id FROM json_each(?)
          WHERE EXISTS (SELECT 1 FROM decisions_log WHERE decision_id = value) OR EXISTS (SELECT 1 FROM decisions_pruned WHERE decision_id = value)`,
          [JSON.stringify(entries.map(({ row }) => row.decisionId))],
        );
        const written = new Set(earlier.map((row) => row.decision_id));
        const charges = new Map(entries.map(({ row }) => [row.org, { microActions: 0, spend: [] as DaySpend[] }]));
        for (const entry of entries) {
          const charge = charges.get(entry.row.org);
          if (!charge || written.has(entry.row.decisionId)) continue;
          written.add(entry.row.decisionId);
          // The log's trigger adds it to the totals.
          await sql.query(
            INSERT_ROW,
            LOG_COLUMNS.map(({ read }) => read(entry)),
          );
          const { day, picoUsd, estimatedPicoUsd } = totalsOfRow(entry.row);
          charge.microActions += entry.microActions;
          if (picoUsd + estimatedPicoUsd > 0) charge.spend.push([day, picoUsd + estimatedPicoUsd]);
        }
        const balances = new Map<string, number>();
        const accounts = await accountsOf(sql, [...charges.keys()]);
        for (const [org, { microActions, spend }] of charges) {
          const account = accounts.get(org) ?? NO_ACCOUNT;
          const balance = account.balance === null ? null : Number(account.balance) - microActions;
          if (balance !== null) balances.set(org, balance);
          if (balance === null && spend.length === 0) continue;
          await sql.query(SAVE_CHARGE, [org, balance, spend.length > 0 ? withSpend(account.spend, spend) : null]);
        }
        return balances;
      }),
  };
}

async function accountsOf(sql: Queries, orgs: readonly string[]): Promise<Map<string, Row>> {
  const accounts = await sql.query(
    'SELECT org, balance, holds, spend FROM decisions_accounts WHERE org IN (SELECT value FROM json_each(?))',
    [JSON.stringify(orgs)],
  );
  return new Map(accounts.map((account) => [account.org as string, account]));
}
