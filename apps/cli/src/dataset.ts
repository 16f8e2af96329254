import type { DecisionState } from '@decisions/sdk';
import type { Command } from 'commander';
import { InputError } from './files/input-error';
import { openTable } from './files/open-table';
import { findColumn, type Row, type Table } from './files/table';
import { say } from './output';
import { type PaceFlags, withPaceFlags } from './pace-flags';
import { type RoutingFlags, withRoutingFlags } from './routing-flags';

/** The flags of every command that runs a decision over a file. */
export interface DatasetFlags extends RoutingFlags, PaceFlags {
  readonly state?: string;
  readonly encoding?: string;
}

export interface Dataset {
  readonly table: Table;
  readonly stateColumns: readonly string[];
  /** Absent for a row whose state cells are all blank. */
  stateOf(row: Row): DecisionState | undefined;
}

export function datasetCommand(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .argument('<decision>', 'a JSON file, a stored name, or name@version')
    .argument('<input>', 'a CSV, TSV or JSON Lines file')
    .option(
      '--state <columns>',
      'what the model sees: one column as its value, several as an object (default: all but labels)',
    )
    .option('--encoding <name>', "the input's encoding (default: UTF-8)");
  return withRoutingFlags(withPaceFlags(command));
}

export async function openDataset(
  path: string,
  { state, encoding }: DatasetFlags,
  labelNames: readonly string[] = [],
): Promise<Dataset> {
  const wanted = state?.split(',').map((name) => name.trim());
  const table = await openTable(path, { needs: [...(wanted ?? []), ...labelNames], encoding });
  const labels = labelNames.map((name) => findColumn(table, name));
  const stateColumns =
    wanted?.map((name) => findColumn(table, name)) ?? table.columns.filter((name) => !labels.includes(name));
  const leaked = stateColumns.find((name) => labels.includes(name));
  if (leaked !== undefined) throw new InputError(`"${leaked}" holds labels, so it cannot be part of --state.`);
  if (stateColumns.length === 0) throw new InputError(`${path} has no column besides its labels.`);
  if (!wanted) say(`The model sees ${stateColumns.join(', ')}. Choose with --state.`);
  // Keys are spelt as in --state, so that a header's letter case does not change what the model sees.
  const keys = wanted ?? stateColumns;

  const stateOf = ({ cells }: Row): DecisionState | undefined => {
    const values = stateColumns
      .map((name) => cells.get(name))
      .map((value) => (typeof value === 'string' ? value.replace(/\r\n?/g, '\n') : value));
    if (
      values.every(
        (value) => value === undefined || value === null || (typeof value === 'string' && value.trim() === ''),
      )
    )
      return undefined;
    if (values.length > 1) return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
    return typeof values[0] === 'object' ? (values[0] as object) : String(values[0]);
  };
  return { table, stateColumns, stateOf };
}
