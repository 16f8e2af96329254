import { closedObject, nameSchema, parseInput, withoutUndefined } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Label } from '../../model/answer';
import { openQuestions, REVIEW_SELECTIONS, type ReviewSelection } from '../../model/review-queue';
import type { LogRow, ReviewReason, Sample } from '../../model/stored/row';
import type { ReviewPage, StoredRow } from '../../store/port';
import { fromStore } from '../../store/store-error';
import { DEFAULT_LIMIT, limitSchema, queryShape, toFilter } from '../query';
import { positionOf } from '../read-page';
import { findRow, findWrittenRow, type ReviewParts } from './find-row';
import { label, markUnlabellable, undo } from './label';

/** A row can hold a whole state, so pages are short. */
const PAGE_SIZE = 200;

export interface ReviewQuery {
  readonly decisionName?: string | undefined;
  /** At or after. */
  readonly since?: Date | undefined;
  /** Before. */
  readonly until?: Date | undefined;
}

/** A call that waits for labels. */
export interface ReviewItem extends Omit<Sample, 'source'>, Pick<LogRow, 'decisionId' | 'at' | 'decisionName'> {
  readonly why: ReviewReason;
  readonly answers: NonNullable<LogRow['answers']>;
  /** The ids of the questions that still need a label. The call leaves the queue when none does. */
  readonly open: readonly string[];
}

/** The agent's calls that are queued for people to check, and the labels that they give. */
export interface Reviews {
  /** Oldest first. `limit` is from 1 to 1,000; default 50. `after` is the `decisionId` of an earlier item. */
  pending(
    query?: ReviewQuery & { readonly limit?: number | undefined; readonly after?: string | undefined },
  ): Promise<ReviewItem[]>;
  /**
   * Gives any logged call its right answers, by question id. Other questions keep theirs, and `null` takes one back.
   * With `overwrite: false`, a question that already has a label keeps it, even if it was given at the same moment.
   * With `expected`, the row's `labels` as you read them, a question whose label has changed since is left as it is.
   * `undoKey` is any name that is unique to this action, for `undo`.
   */
  label(
    decisionId: string,
    labels: Readonly<Record<string, Label | null>>,
    options?: {
      readonly overwrite?: boolean | undefined;
      readonly expected?: Readonly<Record<string, Label | null>> | undefined;
      readonly undoKey?: string | undefined;
    },
  ): Promise<void>;
  /**
   * Takes a queued call that nobody can label out of the queue, or with `false` puts it back. Its labels stay, and a call
   * that needs no more is left as it is. Bounds and calibrations assume the worst of the answers that have none.
   */
  markUnlabellable(
    decisionId: string,
    isMarked?: boolean,
    options?: { readonly undoKey?: string | undefined },
  ): Promise<void>;
  /** Takes back only what was given with this key. What it replaced returns, and what others gave stays. */
  undo(decisionId: string, undoKey: string): Promise<void>;
  /** One call's row, with its `sample` if it was queued. */
  get(decisionId: string): Promise<LogRow>;
  /** Rows with their `sample`, oldest first. `audits` has the shadows of audited calls too. */
  rows(selection: ReviewSelection, query?: ReviewQuery): AsyncIterable<LogRow>;
}

const reviewShape = { decisionName: queryShape.decisionName, since: queryShape.since, until: queryShape.until };
const rowsSchema = closedObject(reviewShape);
const pendingSchema = closedObject({ ...reviewShape, limit: limitSchema, after: z.optional(nameSchema) });
const selectionSchema = z.enum(REVIEW_SELECTIONS);

export function reviewsOf(parts: ReviewParts): Reviews {
  const read = (query: ReviewQuery, page: ReviewPage): Promise<StoredRow[]> =>
    fromStore(() => parts.store.readReviews(toFilter(parts.owner, query), page));

  return {
    async pending(input = {}) {
      const { limit = DEFAULT_LIMIT, after, ...query } = parseInput(pendingSchema, input, ['query']);
      const start = after === undefined ? undefined : await findWrittenRow(parts, after);
      return (await read(query, { selection: 'pending', limit, after: positionOf(start) })).map(({ row }) =>
        toItem(row),
      );
    },
    label: (decisionId, labels, options = {}) => label(parts, decisionId, labels, options),
    markUnlabellable: (decisionId, isMarked = true, options = {}) =>
      markUnlabellable(parts, decisionId, isMarked, options),
    undo: (decisionId, undoKey) => undo(parts, decisionId, undoKey),
    get: async (decisionId) => structuredClone(await findRow(parts, decisionId)),
    async *rows(wanted, input = {}) {
      const selection = parseInput(selectionSchema, wanted, ['selection']);
      const query = parseInput(rowsSchema, input, ['query']);
      let found: StoredRow[] = [];
      do {
        found = await read(query, { selection, limit: PAGE_SIZE, after: positionOf(found.at(-1)) });
        for (const { row } of found) yield row;
      } while (found.length === PAGE_SIZE);
    },
  };
}

function toItem(row: LogRow): ReviewItem {
  const { decisionId, at, decisionName, review, answers = {} } = row;
  const { state, questions, images } = row.sample as Sample;
  const why = review as ReviewReason;
  return withoutUndefined({
    decisionId,
    at,
    decisionName,
    why,
    state,
    images,
    questions,
    answers,
    open: openQuestions(row),
  });
}
