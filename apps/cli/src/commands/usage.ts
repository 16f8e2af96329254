import type { Command } from 'commander';
import { columns, dollars } from '../output';
import { withSession } from '../session';
import { type FilterFlags, toQuery, withFilterFlags } from './logs';

export function addUsage(program: Command): void {
  withFilterFlags(
    program.command('usage').description("total the org's calls by day, agent and provider; --agent picks one"),
  ).action((flags: FilterFlags, command: Command) =>
    withSession(command, async ({ client, show, agent }) => {
      const rows = await client.logs.usage({ ...toQuery(flags), allAgents: agent === undefined });
      await show(rows, () =>
        columns([
          ['Day (UTC)', 'Agent', 'Provider', 'Calls', 'Cached', 'Failed', 'Tokens', 'Actions', "Provider's cost"],
          ...rows.map((row) => [
            row.day,
            row.agent,
            row.provider,
            row.calls,
            row.cached,
            row.failed,
            row.inputTokens,
            row.actions,
            dollars(row.costUsd),
          ]),
        ]),
      );
    }),
  );
}
