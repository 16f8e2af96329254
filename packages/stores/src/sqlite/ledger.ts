import type { HoldRequest, OrgCredit } from '@decisions/router';
import { grantOf } from '@decisions/router/internal';
import { type Ledger, placeholders, type Queries, type Row, type Session } from '../database/database';
import { LOG_COLUMN_NAMES, LOG_COLUMNS } from '../schema/log-columns';

type Hold = readonly [microActions: number, expiresAtMs: number];

const INSERT_ROW = `INSERT INTO decisions_log (${LOG_COLUMN_NAMES}) VALUES ${placeholders(LOG_COLUMNS.length)}`;

/** Holds and charges on SQLite, where statements are cheap and a transaction shuts out every other writer. */
export function sqliteLedger(database: Session): Ledger {
  return {
    async hold({ holder, ttlMs, requests }) {
      const requestOf = new Map(requests.map((request) => [request.org, request]));
      const credits = new Map<string, OrgCredit>();
      // Unmetered orgs need no write lock.
      if ((await meteredAccounts(database, requestOf.keys())).length === 0) return credits;
      return database.transaction(async (sql) => {
        const nowMs = Date.now();
        for (const account of await meteredAccounts(sql, requestOf.keys())) {
          const org = account.org as string;
          const request = requestOf.get(org) as HoldRequest;
          const holds = Object.entries<Hold>(JSON.parse((account.holds as string | null) ?? '{}')).filter(
            ([other, [, expiresAtMs]]) => other !== holder && expiresAtMs > nowMs,
          );
          const balance = Number(account.balance);
          const heldByOthers = holds.reduce((total, [, [amount]]) => total + amount, 0);
          const amount = grantOf(request, { balance, heldByOthers });
          if (amount > 0) holds.push([holder, [amount, nowMs + ttlMs]]);
          const json = holds.length > 0 ? JSON.stringify(Object.fromEntries(holds)) : null;
          if (json !== account.holds)
            await sql.query('UPDATE decisions_accounts SET holds = ? WHERE org = ?', [json, org]);
          credits.set(org, { balance, heldByOthers });
        }
        return credits;
      });
    },

    record: (entries) =>
      database.transaction(async (sql) => {
        const earlier = await sql.query(
          'SELECT decision_id FROM decisions_log WHERE decision_id IN (SELECT value FROM json_each(?))',
          [JSON.stringify(entries.map(({ row }) => row.decisionId))],
        );
        const written = new Set(earlier.map((row) => row.decision_id));
        const charges = new Map(entries.map(({ row }) => [row.org, 0]));
        for (const entry of entries) {
          const { decisionId, org } = entry.row;
          if (written.has(decisionId)) continue;
          written.add(decisionId);
          await sql.query(
            INSERT_ROW,
            LOG_COLUMNS.map(({ read }) => read(entry)),
          );
          charges.set(org, (charges.get(org) ?? 0) + entry.microActions);
        }
        const balances = new Map<string, number>();
        for (const account of await meteredAccounts(sql, charges.keys())) {
          const org = account.org as string;
          const balance = Number(account.balance) - (charges.get(org) ?? 0);
          await sql.query('UPDATE decisions_accounts SET balance = ? WHERE org = ?', [balance, org]);
          balances.set(org, balance);
        }
        return balances;
      }),
  };
}

function meteredAccounts(sql: Queries, orgs: Iterable<string>): Promise<Row[]> {
  return sql.query(
    'SELECT org, balance, holds FROM decisions_accounts WHERE org IN (SELECT value FROM json_each(?)) AND balance IS NOT NULL',
    [JSON.stringify([...orgs])],
  );
}
