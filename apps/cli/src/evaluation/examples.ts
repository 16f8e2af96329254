import { DecisionError, type DecisionQuestion, type DecisionQuestions, type DecisionState } from '@decisions/sdk';
import { choicesOf } from '@decisions/sdk/internal';
import type { Example } from '@decisions/sdk/quality';
import { type Command, InvalidArgumentError } from 'commander';
import { type DatasetFlags, datasetCommand, openDataset } from '../dataset/dataset';
import { labelsOf } from '../describe/answer';
import { labelText, matchName, readLabel } from '../describe/label-text';
import { cellAt } from '../files/cell-at';
import { InputError } from '../files/input-error';
import { isJson, openTable } from '../files/open-table';
import { findColumn } from '../files/table';
import { whole } from '../flags/arguments';
import { say } from '../terminal/output';

const MAX_STATE_SHOWN = 200;

type LabelColumns = readonly (readonly [question: string, column: string])[];

export interface LabelFlags extends DatasetFlags {
  /** Absent for a file that `decisions labels` wrote. */
  readonly label?: LabelColumns;
  /** The number that labels give to the lowest level of a rating. Absent when they give its name. */
  readonly levelsFrom?: number;
}

interface LabelledRow {
  readonly row: number;
  readonly state: DecisionState;
  /** By question id. A blank cell has no entry. */
  readonly labels: ReadonlyMap<string, string>;
}

export interface Examples {
  readonly questionIds: readonly string[];
  readonly all: readonly LabelledRow[];
  /** Rows that have no state or no label. */
  readonly skipped: number;
}

export function labelledCommand(program: Command, name: string, description: string): Command {
  return datasetCommand(program, name, description)
    .option(
      '--label <question=column>',
      'the right answers; repeatable; not needed for an export of labels',
      parseLabel,
    )
    .option('--levels-from <0|1>', 'labels give levels by number, and this is the lowest', whole(0, 1));
}

function parseLabel(text: string, earlier: LabelColumns = []): LabelColumns {
  const [, question, column] = text.match(/^([^=]+)=(.+)$/) ?? [];
  if (!question || !column) throw new InvalidArgumentError('It must be QUESTION=COLUMN.');
  return [...earlier, [question.trim(), column.trim()]];
}

/** Reads and checks every label before anything is spent. */
export async function readExamples(path: string, questions: DecisionQuestions, flags: LabelFlags): Promise<Examples> {
  const { label = await exportedLabels(path, questions, flags) } = flags;
  const questionIds = label.map(([name]) => findQuestion(questions, name));
  if (new Set(questionIds).size < questionIds.length) throw new InputError('--label names one question twice.');
  const labelNames = label.map(([, column]) => column);
  const state = flags.state ?? (flags.label ? undefined : 'state');
  const { table, stateColumns, stateOf } = await openDataset(path, { ...flags, ...(state && { state }) }, labelNames);
  const columns = labelNames.map((name) => findColumn(table, name));

  const all: LabelledRow[] = [];
  let skipped = 0;
  for await (const row of table.rows()) {
    const labels = new Map<string, string>();
    for (const [index, id] of questionIds.entries()) {
      const cell = cellAt(row, columns[index] as string) ?? '';
      const text = typeof cell === 'string' ? cell : JSON.stringify(cell);
      if (text.trim() !== '')
        labels.set(
          id,
          toLabel(
            text,
            questions[id] as DecisionQuestion,
            `${path}, row ${row.number}: the label of ${id}`,
            flags.levelsFrom,
          ),
        );
    }
    const state = stateOf(row);
    if (state === undefined || labels.size === 0) skipped++;
    else all.push({ row: row.number, state, labels });
  }
  const unlabelled = questionIds.find((id) => !all.some(({ labels }) => labels.has(id)));
  if (unlabelled !== undefined)
    throw new InputError(`${path} has no row with both a state and a label for ${unlabelled}.`);
  if (skipped > 0) say(`Left out ${skipped} rows that have no state or no label.`);
  sayFirstState(all[0]?.state, stateColumns.length === 1 && !flags.stateObject && flags.label !== undefined);
  return { questionIds, all, skipped };
}

/** In an export, each line has a `state`, and `labels` by question id. */
async function exportedLabels(path: string, questions: DecisionQuestions, flags: LabelFlags): Promise<LabelColumns> {
  const wanted = Object.keys(questions).map((id) => [id, `labels.${id}`] as const);
  const needs = wanted.map(([, column]) => column);
  const table = isJson(path) ? await openTable(path, { needs, encoding: flags.encoding }) : undefined;
  const found = wanted.filter(([, column]) => table?.paths?.includes(column));
  if (found.length > 0) return found;
  throw new DecisionError('decision_invalid', 'Say where the right answers are, with --label QUESTION=COLUMN.');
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

function toLabel(text: string, question: DecisionQuestion, where: string, levelsFrom: number | undefined): string {
  const isLevelNumber = question.type === 'score' && /^\d+([.,]0+)?$/.test(text.trim());
  if (isLevelNumber && levelsFrom !== undefined)
    return levelAt(Number.parseInt(text, 10), levelsFrom, labelsOf(question), where);
  const label = readLabel(text, choicesOf(question));
  if (label !== undefined) return labelText(label);
  const allowed = question.type === 'odds' ? 'yes, no, true, false, 1, 0' : labelsOf(question).join(', ');
  const advice = isLevelNumber
    ? ' If levels are numbered, say where they start: --levels-from 0 or --levels-from 1.'
    : '';
  throw new InputError(`${where} is "${text.slice(0, 60)}", and must be exactly one of: ${allowed}.${advice}`);
}

function levelAt(number: number, lowest: number, levels: readonly string[], where: string): string {
  const level = levels[number - lowest];
  if (level !== undefined) return level;
  throw new InputError(
    `${where} is ${number}, but with --levels-from ${lowest} the levels are ${lowest} to ${lowest + levels.length - 1}.`,
  );
}
