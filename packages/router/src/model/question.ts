import type * as Protocol from '@decisions/protocol';
import { invalid } from './faults';

/** What the questions are about: text, or anything that `JSON.stringify` turns into an array or an object. */
export type DecisionState = string | object;

export interface OddsQuestion extends Protocol.OddsQuestion<string> {
  readonly instructions: string;
}

export interface ChoiceQuestion<Label extends string = string> extends Protocol.ChoiceQuestion<Label, string> {
  readonly instructions: string;
}

export interface ScoreQuestion<Label extends string = string> extends Protocol.ScoreQuestion<Label, string> {
  readonly instructions: string;
}

/** A question in plain text, as the builders make it. A client also takes the wider `ProviderQuestion`. */
export type DecisionQuestion = OddsQuestion | ChoiceQuestion | ScoreQuestion;

/** By id. Answers come back under the same ids. */
export type DecisionQuestions = Readonly<Record<string, DecisionQuestion>>;

/** A level as `score` takes it. */
type GivenLevel = string | number | { readonly label: string | number; readonly description?: string | undefined };

type LabelOf<Level extends GivenLevel> =
  `${Level extends { readonly label: string | number } ? Level['label'] : Level & (string | number)}`;

/** Each builder returns plain JSON, in which a number used as a label is its text. Limits are checked when the question is asked. */
export interface QuestionBuilders {
  /** A yes-or-no question, answered with the probability of yes. */
  odds(instructions: string, criteria?: OddsQuestion['criteria']): OddsQuestion;
  /** A pick-one question with 2 to 64 different labels that speak for themselves. */
  choice<const Label extends string | number>(
    instructions: string,
    labels: readonly Label[],
  ): ChoiceQuestion<NoInfer<`${Label}`>>;
  /** A pick-one question with 2 to 64 options, each a label and when it applies. */
  choice<Label extends string | number>(
    instructions: string,
    options: { readonly [L in Label]: string | null },
  ): ChoiceQuestion<`${Label}`>;
  /** A rating question with 2 to 10 levels, from low to high. */
  score<const Label extends string>(
    instructions: string,
    levels: readonly Protocol.Level<Label, string>[],
  ): ScoreQuestion<NoInfer<Label>>;
  /** A rating question whose levels are numbers, or numbers and words. */
  score<const Level extends GivenLevel>(
    instructions: string,
    levels: readonly Level[],
  ): ScoreQuestion<NoInfer<LabelOf<Level>>>;
}

export const builders: QuestionBuilders = {
  odds: (instructions, criteria) =>
    criteria ? { type: 'odds', instructions, criteria } : { type: 'odds', instructions },
  choice: (instructions: string, options: object) => ({
    type: 'choice',
    instructions,
    options: (Array.isArray(options) ? toOptions(options) : options) as never,
  }),
  score: (instructions: string, levels: readonly GivenLevel[]) => ({
    type: 'score' as const,
    instructions,
    levels: (Array.isArray(levels) ? levels.map(toLevel) : levels) as never,
  }),
};

/** An object would hide a repeat, and turn any value into a key, so these cannot wait until the question is asked. */
function toOptions(labels: readonly unknown[]): Record<string, null> {
  const positions = new Map<string, number>();
  for (const [index, given] of labels.entries()) {
    const where = `choice() labels[${index}]`;
    const label = typeof given === 'string' ? given : numberText(given, where);
    if (positions.has(label)) throw invalid(`${where} repeats labels[${positions.get(label)}]. Remove one.`);
    positions.set(label, index);
  }
  return Object.fromEntries([...positions.keys()].map((label) => [label, null]));
}

function toLevel(level: GivenLevel, index: number): unknown {
  const where = `score() levels[${index}]`;
  if (typeof level === 'number') return numberText(level, where);
  const { label } = Object(level);
  return typeof label === 'number' ? { ...Object(level), label: numberText(label, `${where}.label`) } : level;
}

function numberText(value: unknown, where: string): string {
  if (Number.isFinite(value)) return String(value);
  throw invalid(`${where} must be a string or a finite number.`);
}
