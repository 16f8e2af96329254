import type { DecisionQuestions, DecisionState } from '@decisions/sdk';
import { counted } from '@decisions/sdk/internal';
import type { Example } from '@decisions/sdk/quality';
import type { Command } from 'commander';
import { type DatasetFlags, datasetCommand, openDataset } from '../dataset/dataset';
import { matchName } from '../describe/label-text';
import { InputError } from '../files/input-error';
import { type LabelReading, withLabelFlags } from '../flags/label-flags';
import { say } from '../terminal/output';
import { groupRows } from './group-rows';
import { findLabelColumns, type LabelColumns, labelColumn } from './label-columns';
import { labelReader } from './label-reader';

const MAX_STATE_SHOWN = 200;

export interface LabelFlags extends DatasetFlags, LabelReading {}

interface LabelledRow {
  readonly row: number;
  readonly state: DecisionState;
  /** By question id. A blank cell has no entry. */
  readonly labels: ReadonlyMap<string, string>;
}

export interface Examples {
  readonly questionIds: readonly string[];
  readonly all: readonly LabelledRow[];
  /** Sentences on the rows and labels that were left out, or not read as they stand. */
  readonly warnings: readonly string[];
}

export function labelledCommand(program: Command, name: string, description: string): Command {
  return withLabelFlags(datasetCommand(program, name, description));
}

/** Reads and checks every label before anything is spent. */
export async function readExamples(path: string, questions: DecisionQuestions, flags: LabelFlags): Promise<Examples> {
  const found: LabelColumns = flags.label
    ? { label: flags.label }
    : await findLabelColumns(path, Object.keys(questions), flags);
  const label = found.label.map(([name, column]) => [findQuestion(questions, name), column] as const);
  const questionIds = label.map(([id]) => id);
  if (new Set(questionIds).size < questionIds.length) throw new InputError('--label names one question twice.');
  const state = flags.state ?? found.state;
  const dataset = await openDataset(
    path,
    { ...flags, ...(state && { state }) },
    label.map(([, name]) => name),
  );
  const { table, stateColumns, stateOf } = dataset;
  const columns = label.map(([id, name]) => [id, labelColumn(table, id, name, flags)] as const);
  // A verdict that answers a yes-or-no question still says whether the row's other labels were accepted.
  const inUse = new Set([
    ...(state ? stateColumns : []),
    ...columns
      .filter(([id, column]) => questions[id]?.type !== 'odds' || column !== 'answer')
      .map(([, column]) => column),
  ]);
  const notes = new Map<string, number>();
  const note = (what: string): void => void notes.set(what, (notes.get(what) ?? 0) + 1);
  const source = { path, table, questions, flags, inUse, note };
  const readers = await Promise.all(
    columns.map(async ([id, column]) => [id, await labelReader(source, id, column)] as const),
  );

  const all: LabelledRow[] = [];
  let skipped = 0;
  for await (const rows of groupRows(dataset)) {
    const [row] = rows;
    if (rows.length > 1) note('In {task} with a row for each annotator, those rows were read as votes on one example');
    const labels = new Map<string, string>();
    for (const [id, read] of readers) {
      const answer = read(rows);
      if (answer !== undefined) labels.set(id, answer);
    }
    const state = stateOf(row);
    if (state === undefined || labels.size === 0) skipped += rows.length;
    else all.push({ row: row.number, state, labels });
  }
  const warnings = [...notes].map(
    ([what, count]) => `${what.replace(/\{(\w+)\}/, (_, noun) => counted(count, noun))}.`,
  );
  if (skipped > 0) warnings.push(`Left out ${counted(skipped, 'row')} with no state or no label.`);
  for (const warning of warnings) say(warning);
  const unlabelled = questionIds.find((id) => !all.some(({ labels }) => labels.has(id)));
  if (unlabelled !== undefined)
    throw new InputError(`${path} has no row with both a state and a label for ${unlabelled}.`);
  sayFirstState(all[0]?.state, stateColumns.length === 1 && !flags.stateObject && !found.state);
  return { questionIds, all, warnings };
}

/** A model can answer a text and an object that holds it differently, and nothing else shows which one is sent. */
function sayFirstState(state: DecisionState | undefined, isBare: boolean): void {
  const json = JSON.stringify(state);
  say(`The first state, as sent: ${json.length > MAX_STATE_SHOWN ? `${json.slice(0, MAX_STATE_SHOWN)}…` : json}`);
  if (isBare && typeof state === 'string') say('If your program sends it as a field of an object, add --state-object.');
}

/** A file's labels are words, and the library takes a boolean for yes-or-no. */
export function toLibraryExamples({ all }: Examples, questions: DecisionQuestions): Example[] {
  return all.map(({ state, labels }) => ({
    state,
    labels: Object.fromEntries(
      [...labels].map(([id, word]) => [id, questions[id]?.type === 'odds' ? word === 'yes' : word]),
    ),
  }));
}

function findQuestion(questions: DecisionQuestions, name: string): string {
  const id = matchName(name, Object.keys(questions));
  if (id === undefined)
    throw new InputError(`The decision has no question "${name}". It has: ${Object.keys(questions).join(', ')}.`);
  return id;
}
