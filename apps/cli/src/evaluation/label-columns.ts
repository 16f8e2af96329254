import { DecisionError } from '@decisions/sdk';
import type { DatasetFlags } from '../dataset/dataset';
import { InputError, MissingColumnError } from '../files/input-error';
import { namesPredictions } from '../files/nested-names';
import { isJson, openTable } from '../files/open-table';
import { findColumn, fold, type Table } from '../files/table';
import type { LabelReading, Pairs } from '../flags/label-flags';
import { say } from '../terminal/output';

export interface LabelColumns {
  readonly label: Pairs;
  /** Present for a file that `decisions labels` wrote. */
  readonly state?: string;
}

/** Finds the columns that are named after questions, for a command that was given no `--label`. */
export async function findLabelColumns(
  path: string,
  ids: readonly string[],
  flags: DatasetFlags,
): Promise<LabelColumns> {
  const stateNames = flags.state?.split(',').map((name) => name.trim()) ?? [];
  const namesFor = (id: string): string[] => [`labels.${id}`, `${id}.responses`, id];
  const open = (names: readonly string[]): Promise<Table> =>
    openTable(path, { needs: [...stateNames, ...names], encoding: flags.encoding, layout: flags });
  const json = isJson(path) ? await open(ids.flatMap(namesFor)) : undefined;

  const label: (readonly [string, string])[] = [];
  for (const id of ids)
    for (const name of namesFor(id).filter((each) => !stateNames.includes(each))) {
      try {
        const table = json ?? (await open([name]));
        const column = findColumn(table, name);
        if (table.columns.some((other) => other === `${column}_confidence` || other === `${column}_odds`))
          throw new InputError(
            `${path}: "${column}" looks like a model's answers. If people have checked them, add --label ${id}=${column}.`,
          );
        label.push([id, name]);
        break;
      } catch (error) {
        if (!(error instanceof MissingColumnError)) throw error;
      }
    }
  if (label.length === 0) {
    // A fault in the file or in --state comes first.
    const { columns } = json ?? (await open([]));
    const likely = columns.find((name) => /^(annotations?|responses|accept|labels?)$/i.test(name));
    const example = likely ? `, such as --label ${ids[0]}=${likely}` : '';
    throw new DecisionError(
      'decision_invalid',
      `Say where the right answers are, with --label QUESTION=COLUMN${example}.`,
    );
  }
  if (json?.columns.includes('state') && label.every(([id, name]) => name === `labels.${id}`))
    return { label, state: 'state' };
  say(`Took the labels from ${label.map(([, name]) => name).join(', ')}. Choose with --label.`);
  return { label };
}

/** The column or path that `name` means, unless what it holds may not be people's labels. */
export function labelColumn(table: Table, id: string, name: string, { predicted }: LabelReading): string {
  const column = findColumn(table, name);
  const steps = column.split('.').filter((step) => fold(step) !== fold(id));
  if (predicted !== 'keep' && steps.some((step) => namesPredictions(step) || /^drafts\b/.test(step)))
    throw new InputError(
      `By its name, "${column}" holds predictions or drafts, not people's labels. To use them anyway, add --predicted keep.`,
    );
  const annotations = table.columns.find((other) => /^(annotations|responses)$/.test(other));
  if (annotations && fold(column) !== fold(name) && !column.startsWith(`${annotations}.`))
    throw new InputError(
      `The labels could be in "${annotations}" or in "${column}". Choose with --label ${id}=${annotations} or --label ${id}=${column}.`,
    );
  return column;
}
