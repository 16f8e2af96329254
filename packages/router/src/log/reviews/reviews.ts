import { DecisionError } from '@decisions/protocol';
import { closedObject, keyed, nameSchema, parseInput, withoutUndefined } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Label } from '../../model/answer';
import { invalid } from '../../model/faults';
import { type Owner, ownerKey } from '../../model/owner';
import { openQuestions, REVIEW_SELECTIONS, type ReviewSelection } from '../../model/review-queue';
import type { LogRow, ReviewAction, ReviewReason, Sample } from '../../model/stored/row';
import type { DecisionStore, ReviewPage, StoredRow } from '../../store/port';
import { fromStore } from '../../store/store-error';
import { DEFAULT_LIMIT, type LogQuery, limitSchema, periodShape, positionOf, queryShape, toFilter } from '../query';
import type { LogWriter } from '../writer';
import { checkLabels } from './check-labels';
import { historyOf, isMark, withAction, withHistory } from './history';

/** A row can hold a whole state, so pages are short. */
const PAGE_SIZE = 200;

type ReviewQuery = Pick<LogQuery, 'decisionName' | 'since' | 'until'>;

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

const reviewShape = { decisionName: queryShape.decisionName, ...periodShape };
const rowsSchema = closedObject(reviewShape);
const pendingSchema = closedObject({ ...reviewShape, limit: limitSchema, after: z.optional(nameSchema) });
const selectionSchema = z.enum(REVIEW_SELECTIONS);
const labelsSchema = keyed(z.unknown()).check(
  z.refine((labels) => Object.keys(labels).length > 0, 'must have a label for at least one question'),
);
const markOptionsSchema = closedObject({ undoKey: z.optional(nameSchema) });
const labelOptionsSchema = closedObject({
  overwrite: z.optional(z.boolean()),
  expected: z.optional(keyed(z.nullable(z.union([z.string(), z.boolean()])))),
  undoKey: z.optional(nameSchema),
});

type Change = (history: ReviewAction[], latest: LogRow) => ReviewAction[];

export function reviewsOf(owner: Owner, store: DecisionStore, writer: LogWriter): Reviews {
  const read = (query: ReviewQuery, page: ReviewPage): Promise<StoredRow[]> =>
    fromStore(() => store.readReviews(toFilter(owner, query), page));
  const findWritten = async (decisionId: string): Promise<StoredRow> => {
    const [found] = await fromStore(() => store.readLog({ ...owner, decisionId }, { limit: 1 }));
    return found ?? noSuchCall(owner);
  };
  const find = async (input: unknown): Promise<LogRow> => {
    const decisionId = parseInput(nameSchema, input, ['decisionId']);
    const pending = writer.find(decisionId);
    return pending && ownerKey(pending) === ownerKey(owner) ? pending : (await findWritten(decisionId)).row;
  };
  const amendHistory = async (row: LogRow, change: Change): Promise<void> => {
    const amend = (latest: LogRow): LogRow =>
      latest.erased ? latest : withHistory(latest, change(historyOf(latest), latest));
    if (writer.amend(row.decisionId, amend)) return;
    // It may have been pruned or erased since it was read.
    unlessErased((await fromStore(() => store.amendLog(row, amend))) ?? noSuchCall(owner));
  };

  return {
    async pending(input = {}) {
      const { limit = DEFAULT_LIMIT, after, ...query } = parseInput(pendingSchema, input, ['query']);
      const start = after === undefined ? undefined : await findWritten(after);
      return (await read(query, { selection: 'pending', limit, after: positionOf(start) })).map(toItem);
    },

    async label(decisionId, input, options = {}) {
      const given = parseInput(labelsSchema, input, ['labels']);
      const { overwrite = true, expected, undoKey } = parseInput(labelOptionsSchema, options, ['options']);
      const replaceable = overwrite ? expected && new Map(Object.entries(expected)) : new Map();
      const row = unlessErased(await find(decisionId));
      const labels = checkLabels(row, given);
      if (undoKey !== undefined && labels.some(([, label]) => label === null))
        throw invalid('Taking a label back cannot be undone, so leave out options.undoKey.');
      await amendHistory(row, (earlier) =>
        labels.reduce((history, [question, label]) => {
          const standing = history.findLast((each) => each.question === question)?.label ?? null;
          if (replaceable && standing !== label && standing !== (replaceable.get(question) ?? null)) return history;
          if (label === null) return history.filter((each) => each.question !== question);
          return withAction(history, { question, label, undoKey });
        }, earlier),
      );
    },

    async markUnlabellable(decisionId, input = true, options = {}) {
      const isMarked = parseInput(z.boolean(), input, ['isMarked']);
      const { undoKey } = parseInput(markOptionsSchema, options, ['options']);
      if (undoKey !== undefined && !isMarked)
        throw invalid('Taking the mark back cannot be undone, so leave out options.undoKey.');
      const row = unlessErased(await find(decisionId));
      if (!row.review) throw invalid('That call was never queued for review, so it waits for no label.');
      await amendHistory(row, (history, latest) => {
        if (!isMarked) return history.filter((each) => !isMark(each));
        return latest.unlabellable || openQuestions(latest).length > 0 ? withAction(history, { undoKey }) : history;
      });
    },

    async undo(decisionId, input) {
      const undoKey = parseInput(nameSchema, input, ['undoKey']);
      const row = unlessErased(await find(decisionId));
      await amendHistory(row, (history) => history.filter((each) => each.undoKey !== undoKey));
    },

    get: async (decisionId) => structuredClone(await find(decisionId)),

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

function toItem({ row }: StoredRow): ReviewItem {
  const { decisionId, at, decisionName, answers = {} } = row;
  const { state, questions, images } = row.sample as Sample;
  const why = row.review as ReviewReason;
  const open = openQuestions(row);
  return withoutUndefined({ decisionId, at, decisionName, why, state, images, questions, answers, open });
}

function unlessErased(row: LogRow): LogRow {
  if (row.erased) throw invalid('That call has been erased, so it takes no label.');
  return row;
}

function noSuchCall({ agent }: Owner): never {
  throw new DecisionError('decision_not_found', `The log of the agent "${agent}" has no call with that decisionId.`);
}
