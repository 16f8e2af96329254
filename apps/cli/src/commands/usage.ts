import { type Command, Option } from 'commander';
import { type Month, month } from '../flags/arguments';
import { withSession } from '../session/session';
import { columns } from '../terminal/columns';
import { print } from '../terminal/output';
import { csvLines, GROUPINGS, type Grouping, readStatement, type Statement } from '../usage/statement';
import { exactDollars } from '../usage/total';
import { type FilterFlags, toQuery, withFilterFlags } from './logs';

interface UsageFlags extends FilterFlags {
  readonly by: Grouping;
  readonly month?: Month;
  readonly csv?: boolean;
}

export function addUsage(program: Command): void {
  withFilterFlags(
    program.command('usage').description("total the org's calls by day, agent and provider; --agent picks one"),
  )
    .addOption(new Option('--by <group>', 'decision gives a line for each').choices(GROUPINGS).default('day'))
    .addOption(
      new Option('--month <YYYY-MM>', 'one UTC month, with its total').argParser(month).conflicts(['since', 'until']),
    )
    .option('--csv', 'print CSV, for an invoice')
    .action((flags: UsageFlags, command: Command) =>
      withSession(command, async ({ client: { logs }, show, json, org }) => {
        if (flags.csv && json) command.error('error: give --csv or --json, not both.');
        const { by, month } = flags;
        // Only the flag narrows it. An agent from the environment or the config would leave the others off an invoice.
        const allAgents = command.optsWithGlobals().agent === undefined;
        const query = { ...toQuery({ ...flags, ...month }), allAgents };
        const statement = await readStatement(logs, query, by);
        if (flags.csv) return print(...csvLines(statement, month !== undefined));
        const { lines, total } = statement;
        await show(month ? { org, month: month.name, lines, total } : lines, () => asTable(statement));
      }),
    );
}

function asTable({ columns: shown, lines, totalLine }: Statement): string[] {
  return columns([
    shown.map(([, title]) => title),
    ...[...lines, totalLine].map((line) =>
      shown.map(([field]) => (field === 'costUsd' ? exactDollars(line.costUsd) : line[field])),
    ),
  ]);
}
