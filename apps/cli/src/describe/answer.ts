import type { DecisionAnswer, DecisionQuestion } from '@decisions/sdk';
import { choicesOf, probabilitiesOf, verdictOf } from '@decisions/sdk/internal';
import { columns } from '../terminal/columns';
import { percent } from '../terminal/output';
import { labelText } from './label-text';

const BAR_WIDTH = 24;

export type Answer = DecisionAnswer<DecisionQuestion, true>;

/** The answer in a word. */
export function verdict(answer: Answer): string {
  return labelText(verdictOf(answer) ?? 'refused');
}

/** The verdict, with the doubt that one word would hide. */
export function summary(answer: Answer): string {
  const notes = [
    answer.type === 'odds' && `odds ${answer.odds.toFixed(2)}`,
    'uncertain' in answer && answer.uncertain && 'uncertain',
  ].filter(Boolean);
  return notes.length > 0 ? `${verdict(answer)}(${notes.join(', ')})` : verdict(answer);
}

export function answerNotes(answer: Answer): string[] {
  return [
    'score' in answer && `score ${answer.score.toFixed(2)}`,
    'confidence' in answer && `confidence ${answer.confidence?.toFixed(2)}`,
    'taught' in answer && 'taught',
    'calibrated' in answer && (answer.calibrated ? 'calibrated' : 'not calibrated'),
    'uncertain' in answer && answer.uncertain && 'uncertain',
  ].flatMap((note) => note || []);
}

export function drawAnswer(id: string, answer: Answer): string[] {
  const notes = answerNotes(answer);
  const bars = Object.entries(probabilitiesOf(answer) ?? {}).map(([label, share]) => [
    `  ${label}`,
    '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░'),
    percent(share).padStart(6),
  ]);
  return [`${id}: ${verdict(answer)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`, ...columns(bars)];
}

/** Every verdict but `refused` that a question can get. */
export function labelsOf(question: DecisionQuestion): string[] {
  return choicesOf(question).map(labelText);
}
