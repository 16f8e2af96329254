import type { DecisionUsageRow, UsageRow } from '@decisions/sdk';
import { type Command, Option } from 'commander';
import { csvLine } from '../files/csv-line';
import { withSession } from '../session/session';
import { columns, dollars, print } from '../terminal/output';
import { type FilterFlags, toQuery, withFilterFlags } from './logs';

interface UsageFlags extends FilterFlags {
  readonly by: 'day' | 'decision';
  readonly csv?: boolean;
}

type Line = Partial<UsageRow & DecisionUsageRow>;
/** The field's name heads a CSV column, and the title one for people. */
type Column = readonly [field: keyof Line, title: string];

const GROUPS: Readonly<Record<UsageFlags['by'], readonly Column[]>> = {
  day: [
    ['day', 'Day (UTC)'],
    ['agent', 'Agent'],
    ['provider', 'Provider'],
  ],
  decision: [
    ['agent', 'Agent'],
    ['decisionName', 'Decision'],
  ],
};
const FIGURES: readonly Column[] = [
  ['calls', 'Calls'],
  ['cached', 'Cached'],
  ['failed', 'Failed'],
  ['inputTokens', 'Tokens'],
  ['actions', 'Actions'],
  ['costUsd', "Provider's cost"],
];

export function addUsage(program: Command): void {
  withFilterFlags(
    program.command('usage').description("total the org's calls by day, agent and provider; --agent picks one"),
  )
    .addOption(new Option('--by <group>', 'decision gives a line for each').choices(Object.keys(GROUPS)).default('day'))
    .option('--csv', 'print CSV, for an invoice')
    .action((flags: UsageFlags, command: Command) =>
      withSession(command, async ({ client: { logs }, show, json }) => {
        if (flags.csv && json) command.error('error: give --csv or --json, not both.');
        // Only the flag narrows it. An agent from the environment or the config would leave the others off an invoice.
        const query = { ...toQuery(flags), allAgents: command.optsWithGlobals().agent === undefined };
        const lines: Line[] = await (flags.by === 'day' ? logs.usage(query) : logs.usage({ ...query, by: 'decision' }));
        const shown = [...GROUPS[flags.by], ...FIGURES];
        await (flags.csv ? print(...asCsv(lines, shown)) : show(lines, () => asTable(lines, shown)));
      }),
    );
}

function asTable(lines: readonly Line[], shown: readonly Column[]): string[] {
  return columns([
    shown.map(([, title]) => title),
    ...lines.map((line) => shown.map(([field]) => (field === 'costUsd' ? dollars(line.costUsd) : line[field]))),
  ]);
}

function asCsv(lines: readonly Line[], shown: readonly Column[]): string[] {
  // Plain decimals, with no exponent and none of the noise that adding floats leaves.
  const plain = (cell: unknown): unknown =>
    typeof cell === 'number' ? cell.toLocaleString('en-US', { useGrouping: false, maximumFractionDigits: 9 }) : cell;
  const rows = [shown.map(([field]) => field), ...lines.map((line) => shown.map(([field]) => plain(line[field])))];
  return rows.map((cells) => csvLine(cells).slice(0, -1));
}
