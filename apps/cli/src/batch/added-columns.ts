import type { DecisionDefinition, DecisionQuestion, DecisionResult } from '@decisions/sdk';
import { probabilitiesOf } from '@decisions/sdk/internal';
import { type Answer, labelsOf, verdict } from '../describe/answer';
import { InputError } from '../files/input-error';
import { fold } from '../files/table';
import { say } from '../terminal/output';

export type Cell = string | number | boolean | null;

export interface AddedColumns {
  readonly names: readonly string[];
  cells(result: DecisionResult | undefined, error?: string): Cell[];
}

type Column = readonly [name: string, read: (result: DecisionResult) => Cell | undefined];

const GATE_COLUMNS: readonly Column[] = [
  ['gate_verdict', ({ gate }) => gate?.verdict],
  ['gate_because', ({ gate }) => gate?.because.join(', ')],
];

/** The columns that a batch adds to its input's. */
export function addedColumns(
  { questions, calibration, cutOffs }: DecisionDefinition,
  prefix: string,
  taken: readonly string[],
): AddedColumns {
  const answerColumns = Object.entries(questions).flatMap(([id, question]) =>
    questionColumns(id, question, calibration !== undefined),
  );
  if (cutOffs) answerColumns.push(...GATE_COLUMNS);
  const columns: Column[] = [
    ...answerColumns,
    ['provider', ({ provider }) => provider],
    ['model', ({ model }) => model],
  ];
  const inInput = new Set(taken.map(fold));
  // An export's own "Model" or "Error" is a coincidence. A column named after a question could pass for its answer.
  const setApart = (name: string): string => {
    if (!inInput.has(fold(prefix + name))) return name;
    say(`The input has a column "${prefix}${name}", so the new one is "${prefix}decision_${name}".`);
    return `decision_${name}`;
  };
  const names = [...answerColumns.map(([name]) => name), ...['provider', 'model', 'error'].map(setApart)].map(
    (name) => prefix + name,
  );
  const clash = names.find((name) => inInput.has(fold(name)));
  if (clash)
    throw new InputError(`The input already has a column "${clash}". Set the new ones apart, as with --prefix ai_.`);
  const twin = names.find((name, index) => names.indexOf(name) < index);
  if (twin) throw new InputError(`The output would have two columns "${twin}". Rename that question.`);
  return {
    names,
    cells: (result, error) => [...columns.map(([, read]) => (result && read(result)) ?? null), error ?? null],
  };
}

function questionColumns(id: string, question: DecisionQuestion, isCalibrated: boolean): Column[] {
  const answerIn = ({ answers }: DecisionResult): Answer => answers[id] as Answer;
  const fields = { odds: ['odds'], choice: ['confidence'], score: ['score', 'confidence'] }[question.type];
  if (isCalibrated || question.type !== 'odds') fields.push('uncertain');
  if (isCalibrated) fields.push('calibrated');
  const labels = question.type === 'odds' ? [] : labelsOf(question);
  return [
    [id, (result) => verdict(answerIn(result))],
    ...fields.map((field): Column => [`${id}_${field}`, (result) => Reflect.get(answerIn(result), field)]),
    ...labels.map((label): Column => [`${id}_p_${label}`, (result) => probabilitiesOf(answerIn(result))?.[label]]),
  ];
}
