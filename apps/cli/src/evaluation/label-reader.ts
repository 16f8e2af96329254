import type { DecisionQuestion, DecisionQuestions } from '@decisions/sdk';
import { choicesOf } from '@decisions/sdk/internal';
import { labelsOf } from '../describe/answer';
import { labelText, matchName, readLabel } from '../describe/label-text';
import { InputError } from '../files/input-error';
import { fold, type Row, type Table } from '../files/table';
import type { LabelReading } from '../flags/label-flags';
import {
  type Asked,
  isGroundTruth,
  isPredicted,
  isUnanswered,
  isVerdict,
  markOf,
  questionOf,
  type Vote,
  votesAt,
  wasProposed,
} from './votes';

export interface LabelSource {
  readonly path: string;
  readonly table: Table;
  readonly questions: DecisionQuestions;
  readonly flags: LabelReading;
  /** The fields that are state or labels, and so say nothing about another label. */
  readonly inUse: ReadonlySet<string>;
  /** Counts a label that was left out or is doubtful, under the words that report it. `{label}` there becomes `2 labels`. */
  note(what: string): void;
}

/** Gives a function that reads one label for a question from an example's rows. It is `undefined` if none counts. */
export async function labelReader(
  source: LabelSource,
  id: string,
  column: string,
): Promise<(rows: readonly Row[]) => string | undefined> {
  const { path, table, questions, flags, inUse, note } = source;
  const question = questions[id] as DecisionQuestion;
  const meanings = new Map(flags.labelAs?.map(([text, answer]) => [fold(text), answer]));
  const classNames = table.classNames?.get(column.split('.').at(-1) as string);
  const asked: Asked = {
    id,
    allIds: Object.keys(questions),
    isAnswer: (text) => meanings.has(fold(text)) || readLabel(text, choicesOf(question)) !== undefined,
  };
  // The whole file decides both, since one row may answer only another question, or have no verdict yet.
  const keyByName = new Map<string, string>();
  /** People gave verdicts on this file's labels, so a label with none was only proposed. */
  let needsVerdict = false;
  for await (const row of table.rows()) {
    const votes = votesAt(row, column, asked);
    for (const named of votes.map((vote) => questionOf(vote, inUse))) if (named) keyByName.set(named.name, named.key);
    const fields = [
      ...row.cells,
      ...votes.flatMap(({ holders }) => holders.flatMap((each) => Object.entries(each.fields))),
    ];
    needsVerdict ||= fields.some(([key, value]) => !inUse.has(key) && isVerdict(key, value));
  }
  const ownName = findOwnName(path, column, asked, keyByName);
  const at = (...rows: readonly Row[]): string =>
    `${path}, ${rows.length > 1 ? 'rows' : 'row'} ${rows.map(({ number }) => number).join(', ')}: the label of ${id}`;

  function answerOf({ text, holders, isSpan }: Vote, where: string): string | undefined {
    if (isSpan)
      throw new InputError(
        `${where} is a span, which is about some words and not the row. Give the path to the answer with --label.`,
      );
    // An unlabelled row has the class -1.
    const named = classNames && /^-?\d+$/.test(text) ? (text === '-1' ? '' : (classNames[Number(text)] ?? text)) : text;
    let meant = meanings.get(fold(named)) ?? meanings.get(fold(text)) ?? named;
    const { key = '', fields = {} } = holders.at(-1) ?? {};
    // Beside a list of chosen options, a verdict says only that the choice was submitted.
    if (question.type === 'odds' && isVerdict(key, meant) && !('accept' in fields))
      meant = { accept: 'yes', reject: 'no' }[fold(meant)] ?? '';
    return meant === '' ? undefined : toLabel(meant, question, where, flags.levelsFrom);
  }

  return (rows) => {
    const votes = rows
      .flatMap((row) => votesAt(row, column, asked).map((vote) => ({ ...vote, where: at(row) })))
      .filter((vote) => (questionOf(vote, inUse)?.name ?? ownName) === ownName)
      .filter((vote) => counts(vote, source, vote.where, needsVerdict));
    const decisive = votes.some(isGroundTruth) ? votes.filter(isGroundTruth) : votes;
    const answers = decisive.flatMap((vote) => answerOf(vote, vote.where) ?? []);
    if (decisive.some(wasProposed)) note('Kept {label} where a person submitted a prediction unchanged');
    const distinct = [...new Set(answers)];
    if (distinct.length <= 1) return distinct[0];
    if (!flags.disagreements)
      throw new InputError(
        `${at(...rows)} is both "${distinct[0]}" and "${distinct[1]}". Add --disagreements skip to leave such labels out, or --disagreements majority.`,
      );
    const majority = distinct.find((answer) => 2 * answers.filter((each) => each === answer).length > answers.length);
    if (flags.disagreements === 'majority' && majority !== undefined) return majority;
    note('Left out {label} because their row gives different answers');
    return undefined;
  };
}

/** The name under which the file answers this question. `keyByName` has each name that it uses, and that name's field. */
function findOwnName(path: string, column: string, asked: Asked, keyByName: Map<string, string>): string | undefined {
  const names = [...keyByName.keys()];
  const [first] = names;
  const own = matchName(asked.id, names);
  if (own !== undefined || first === undefined) return own;
  if (names.length === 1 && (column.includes('=') || !matchName(first, asked.allIds))) return first;
  const key = keyByName.get(first);
  const list = column.replace(/\.value\b.*$/, '').replace(/^annotations$/, '$&.result');
  const advice =
    key === 'label'
      ? 'Give the question one of those names, or add label to --state if it asks whether that is right.'
      : `Pick from the list, as in --label '${asked.id}=${list}[${key}=${first}]'.`;
  throw new InputError(`${path}: "${column}" answers ${names.slice(0, 10).join(', ')}, and not ${asked.id}. ${advice}`);
}

function counts(vote: Vote, { flags, inUse, note }: LabelSource, where: string, needsVerdict: boolean): boolean {
  const mark = flags.rejected === 'keep' ? undefined : markOf(vote, inUse);
  if (mark && !mark.isCertain && !flags.rejected)
    throw new InputError(
      `${where} may not count, since ${mark.description}. Add --rejected skip to leave such labels out, or --rejected keep.`,
    );
  if (mark) {
    note(`Left out {label} because ${mark.description}`);
    return false;
  }
  if (flags.predicted === 'keep') return true;
  const isUnjudged = needsVerdict && isUnanswered(vote);
  if (!isUnjudged && !isPredicted(vote) && !(flags.predicted && wasProposed(vote))) return true;
  const cause = isUnjudged ? 'no "answer" says that a person judged them' : 'a model gave them';
  note(`Left out {label} because ${cause}. To use them, add --predicted keep`);
  return false;
}

function toLabel(text: string, question: DecisionQuestion, where: string, levelsFrom: number | undefined): string {
  const isLevelNumber = question.type === 'score' && /^\d+([.,]0+)?$/.test(text.trim());
  if (isLevelNumber && levelsFrom !== undefined) {
    const [number, levels] = [Number.parseInt(text, 10), labelsOf(question)];
    const level = levels[number - levelsFrom];
    if (level !== undefined) return level;
    const range = `${levelsFrom} to ${levelsFrom + levels.length - 1}`;
    throw new InputError(`${where} is ${number}, but with --levels-from ${levelsFrom} the levels are ${range}.`);
  }
  const label = readLabel(text, choicesOf(question));
  if (label !== undefined) return labelText(label);
  const allowed = question.type === 'odds' ? 'yes, no, true, false, 1, 0' : labelsOf(question).join(', ');
  const advice = isLevelNumber
    ? ' If levels are numbered, say where they start: --levels-from 0 or --levels-from 1.'
    : text.startsWith('{')
      ? ' Give the path to the answer with --label.'
      : ' If it means one of them, say which with --label-as TEXT=ANSWER.';
  throw new InputError(`${where} is "${text.slice(0, 60)}", and must be exactly one of: ${allowed}.${advice}`);
}
