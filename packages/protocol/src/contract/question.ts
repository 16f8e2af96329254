import type { Content } from './content';

/** A yes-or-no question. */
export interface OddsQuestion {
  readonly type: 'odds';
  readonly instructions?: Content | undefined;
  /** What counts as yes and what counts as no. */
  readonly criteria?: { readonly yes?: Content | undefined; readonly no?: Content | undefined } | undefined;
}

/** A pick-one question. */
export interface ChoiceQuestion<Label extends string = string> {
  readonly type: 'choice';
  readonly instructions?: Content | undefined;
  /** When each label applies, or `null` to let the label speak for itself. Order matters to models and is kept. */
  readonly options: { readonly [L in Label]: Content | null };
}

/** One step of a rating scale. */
export type Level<Label extends string = string> =
  Label | { readonly label: Label; readonly description?: Content | undefined };

export type LevelLabel<Step> = Step extends { readonly label: infer Label extends string } ? Label : Step & string;

/** A rating question. */
export interface ScoreQuestion<Label extends string = string> {
  readonly type: 'score';
  readonly instructions?: Content | undefined;
  /** From low to high. A score is a position in this list. */
  readonly levels: readonly Level<Label>[];
}

export type ProviderQuestion = OddsQuestion | ChoiceQuestion | ScoreQuestion;

export type ProviderQuestions = Readonly<Record<string, ProviderQuestion>>;

export type QuestionKind = ProviderQuestion['type'];

/** The labels of a rating scale, from low to high. */
export function levelLabels(question: Pick<ScoreQuestion, 'levels'>): string[] {
  return question.levels.map((level) => (typeof level === 'string' ? level : level.label));
}
