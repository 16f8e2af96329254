import type { DecisionStore } from '@decisions/router';
import type { Query, Row, Session } from '../database/database';

const LOCK_ACCOUNT =
  'INSERT INTO decisions_accounts (org) VALUES (?) ON CONFLICT (org) DO UPDATE SET balance = decisions_accounts.balance RETURNING balance';
const FIND_TOP_UP = 'SELECT micro_actions FROM decisions_top_ups WHERE org = ? AND top_up_key = ?';
const ADD_TOP_UP = 'INSERT INTO decisions_top_ups (org, top_up_key, micro_actions, at_ms) VALUES (?, ?, ?, ?)';

export function sqlCredits(session: Session): Pick<DecisionStore, 'balance' | 'addCredits'> {
  return {
    balance: async (org) =>
      balanceIn(await session.query('SELECT balance FROM decisions_accounts WHERE org = ?', [org])),

    addCredits: ({ org, key, microActions }) =>
      withAccount(session, org, async (query, balance = 0) => {
        const [earlier] = await query(FIND_TOP_UP, [org, key]);
        if (earlier) return { balance, microActions: Number(earlier.micro_actions) };
        await query(ADD_TOP_UP, [org, key, microActions, Date.now()]);
        await query('UPDATE decisions_accounts SET balance = ? WHERE org = ?', [balance + microActions, org]);
        return { balance: balance + microActions, microActions };
      }),
  };
}

/** A transaction that locks the org's account first. Its writers take turns on that, so its `seq` rises in the order of commits. */
export function withAccount<Result>(
  { transaction }: Session,
  org: string,
  work: (query: Query, balance: number | undefined) => Promise<Result>,
): Promise<Result> {
  return transaction(async ({ query }) => work(query, balanceIn(await query(LOCK_ACCOUNT, [org]))));
}

function balanceIn([account]: Row[]): number | undefined {
  return account && account.balance !== null ? Number(account.balance) : undefined;
}
