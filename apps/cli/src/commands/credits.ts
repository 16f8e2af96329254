import type { Command } from 'commander';
import { decimal } from '../flags/arguments';
import { type Session, withSession } from '../session/session';

export function addCredits(program: Command): void {
  const credits = program
    .command('credits')
    .description("show the org's balance, in actions")
    .action((_flags: unknown, command: Command) =>
      withSession(command, async (session) => showBalance(session, await session.client.credits.balance())),
    );

  credits
    .command('add')
    .description('add credits; from the first top-up on, the org is metered')
    .argument('<actions>', 'how many', decimal(0.000001, 1e9))
    .option('--key <key>', 'a top-up with a key that was used before is not added again')
    .action((actions: number, { key }: { key?: string }, command: Command) =>
      withSession(command, async (session) => showBalance(session, await session.client.credits.add(actions, { key }))),
    );
}

function showBalance({ show }: Session, balance: number | null): Promise<void> {
  return show({ balance }, () => [
    balance === null ? 'Unmetered: this org has never been given credits.' : `${balance} actions`,
  ]);
}
