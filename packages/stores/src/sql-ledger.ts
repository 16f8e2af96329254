import type { DecisionStore, LogEntry } from '@decisions/router';
import type { Row, Session, Transaction, Value } from './database';

const LOG_COLUMNS: readonly string[] = [
  'decision_id',
  'at_ms',
  'org',
  'agent',
  'provider',
  'decision_name',
  'error_code',
  'cached',
  'input_tokens',
  'cost_usd',
  'micro_actions',
  'body',
];

export function sqlLedger({ query, transaction }: Session): Pick<DecisionStore, 'balance' | 'addCredits' | 'record'> {
  return {
    balance: async (org) => balanceIn(await query('SELECT balance FROM decisions_accounts WHERE org = ?', [org])),

    addCredits: ({ org, key, microActions }) =>
      transaction(async (sql) => {
        const balance = (await lockAccount(sql, org)) ?? 0;
        const [earlier] = await sql.query(
          'SELECT micro_actions FROM decisions_top_ups WHERE org = ? AND top_up_key = ?',
          [org, key],
        );
        if (earlier) return { balance, microActions: Number(earlier.micro_actions) };
        await sql.query('INSERT INTO decisions_top_ups (org, top_up_key, micro_actions, at_ms) VALUES (?, ?, ?, ?)', [
          org,
          key,
          microActions,
          Date.now(),
        ]);
        await setBalance(sql, org, balance + microActions);
        return { balance: balance + microActions, microActions };
      }),

    record: (entries) =>
      transaction(async (sql) => {
        const balances = new Map<string, number>();
        // Always in one order, so that two writers cannot deadlock.
        for (const org of [...new Set(entries.map(({ row }) => row.org))].sort()) {
          const balance = await lockAccount(sql, org);
          if (balance !== undefined) balances.set(org, balance);
        }
        const inserted = await sql.insertNew('decisions_log', LOG_COLUMNS, entries.map(logValues));
        for (const { row, microActions } of entries) {
          const balance = balances.get(row.org);
          if (inserted.delete(row.decisionId) && balance !== undefined) balances.set(row.org, balance - microActions);
        }
        for (const [org, balance] of balances) await setBalance(sql, org, balance);
        return balances;
      }),
  };
}

/** An org's writers take turns on this lock, which also makes its `seq` rise in the order of commits. */
export async function lockAccount(sql: Transaction, org: string): Promise<number | undefined> {
  const statement =
    'INSERT INTO decisions_accounts (org) VALUES (?) ON CONFLICT (org) DO UPDATE SET balance = decisions_accounts.balance RETURNING balance';
  return balanceIn(await sql.query(statement, [org]));
}

async function setBalance(sql: Transaction, org: string, balance: number): Promise<void> {
  await sql.query('UPDATE decisions_accounts SET balance = ? WHERE org = ?', [balance, org]);
}

function balanceIn([account]: Row[]): number | undefined {
  return account && account.balance !== null ? Number(account.balance) : undefined;
}

function logValues({ row, microActions }: LogEntry): Value[] {
  return [
    row.decisionId,
    Date.parse(row.at),
    row.org,
    row.agent,
    row.provider ?? null,
    row.decisionName ?? null,
    row.error?.code ?? null,
    Number(row.cached),
    row.inputTokens ?? null,
    row.costUsd ?? null,
    microActions,
    JSON.stringify(row),
  ];
}
