// Which calls are in the review queue, and which rows each selection of `readReviews` holds.
import type { LogRow, ReviewReason } from '../log/row';
import { isKept } from '../result/verdict';
import type { ReviewSelection } from '../store/port';

export function reasonToReview(answers: NonNullable<LogRow['answers']>, isDrawn: boolean): ReviewReason | undefined {
  if (isDrawn) return 'audit';
  const all = Object.values(answers);
  if (all.some(({ type }) => type === 'refused')) return 'refused';
  return all.every(isKept) ? undefined : 'uncertain';
}

/** The questions that still need a label: for an audit all, and otherwise those that were uncertain or refused. */
export function openQuestions({ review, answers = {}, labels = {} }: LogRow): string[] {
  if (!review) return [];
  return Object.entries(answers)
    .filter(([id, answer]) => !Object.hasOwn(labels, id) && (review === 'audit' || !isKept(answer)))
    .map(([id]) => id);
}

export const IS_SELECTED: Readonly<Record<ReviewSelection, (row: LogRow) => boolean>> = {
  pending: (row) => openQuestions(row).length > 0,
  audits: (row) => row.review === 'audit' || row.live?.audit === true,
  labelled: (row) => row.labels !== undefined,
};
