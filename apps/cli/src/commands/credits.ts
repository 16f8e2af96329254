import type { PeriodSpend } from '@decisions/sdk';
import type { Command } from 'commander';
import { decimal } from '../flags/arguments';
import { withCapFlags } from '../flags/cap-flags';
import { withSession } from '../session/session';
import { percent } from '../terminal/output';
import { exactDollars } from '../usage/total';

export function addCredits(program: Command): void {
  const credits = withCapFlags(program.command('credits'))
    .description("show the org's balance in actions, and what it has spent in dollars")
    .action((_flags: unknown, command: Command) =>
      withSession(command, async ({ client, show }) => {
        const [balance, spent] = [await client.credits.balance(), await client.credits.spent()];
        await show({ balance, spent }, () => [
          describeBalance(balance),
          `Spent today (UTC): ${describeSpend(spent.day)}`,
          `Spent this month: ${describeSpend(spent.month)}`,
        ]);
      }),
    );

  credits
    .command('add')
    .description('add credits; from the first top-up on, the org is metered')
    .argument('<actions>', 'how many', decimal(0.000001, 1e9))
    .option('--key <key>', 'a top-up with a key that was used before is not added again')
    .action((actions: number, { key }: { key?: string }, command: Command) =>
      withSession(command, async ({ client, show }) => {
        const balance = await client.credits.add(actions, { key });
        await show({ balance }, () => [describeBalance(balance)]);
      }),
    );
}

function describeBalance(balance: number | null): string {
  return balance === null ? 'Unmetered: this org has never been given credits.' : `${balance} actions`;
}

function describeSpend({ usd, capUsd, resetsAt }: PeriodSpend): string {
  if (capUsd === undefined) return exactDollars(usd);
  const share = usd >= capUsd ? 'all spent' : percent(usd / capUsd);
  return `${exactDollars(usd)} of a ${exactDollars(capUsd)} cap (${share}), which resets at ${resetsAt}`;
}
