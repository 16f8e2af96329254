import type { DecisionUsageRow, UsageRow } from '@decisions/sdk';
import { type Command, Option } from 'commander';
import { csvLine } from '../files/csv-line';
import { type Month, month } from '../flags/arguments';
import { withSession } from '../session/session';
import { columns, print } from '../terminal/output';
import { exactDollars, plainDecimal, usageTotal } from '../usage/total';
import { type FilterFlags, toQuery, withFilterFlags } from './logs';

interface UsageFlags extends FilterFlags {
  readonly by: 'day' | 'decision';
  readonly month?: Month;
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
        const lines = await (by === 'day' ? logs.usage(query) : logs.usage({ ...query, by }));
        const total = usageTotal(lines);
        const shown = [...GROUPS[by], ...FIGURES];
        const withTotal = [...lines, { ...Object.fromEntries(GROUPS[by].map(totalCell)), ...total }];
        // Without --month, a program may add up every line that it is given.
        if (flags.csv) return print(...asCsv(month ? withTotal : lines, shown));
        await show(month ? { org, month: month.name, lines, total } : lines, () => asTable(withTotal, shown));
      }),
    );
}

function totalCell([field]: Column, index: number): [keyof Line, string] {
  return [field, index === 0 ? 'Total' : ''];
}

function asTable(lines: readonly Line[], shown: readonly Column[]): string[] {
  return columns([
    shown.map(([, title]) => title),
    ...lines.map((line) => shown.map(([field]) => (field === 'costUsd' ? exactDollars(line.costUsd) : line[field]))),
  ]);
}

function asCsv(lines: readonly Line[], shown: readonly Column[]): string[] {
  const plain = (cell: unknown): unknown => (typeof cell === 'number' ? plainDecimal(cell) : cell);
  const rows = [shown.map(([field]) => field), ...lines.map((line) => shown.map(([field]) => plain(line[field])))];
  return rows.map((cells) => csvLine(cells).slice(0, -1));
}
