import { DecisionError } from '@decisions/protocol';
import {
  checkLabel,
  closedObject,
  formatPath,
  keyed,
  listNames,
  nameSchema,
  parseInput,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Label } from '../../model/answer';
import { loggedChoices } from '../../model/choices';
import { openQuestions } from '../../model/review-queue';
import type { LogRow, ReviewAction } from '../../model/stored/row';
import { fromStore } from '../../store/store-error';
import { findRow, noSuchCall, type ReviewParts } from './find-row';
import { historyOf, isMark, withAction, withHistory } from './history';

type Labels = Readonly<Record<string, Label | null>>;

const labelsSchema = keyed(z.unknown()).check(
  z.refine((labels) => Object.keys(labels).length > 0, 'must have a label for at least one question'),
);

const markOptionsSchema = closedObject({ undoKey: z.optional(nameSchema) });
const optionsSchema = closedObject({
  overwrite: z.optional(z.boolean()),
  expected: z.optional(keyed(z.nullable(z.union([z.string(), z.boolean()])))),
  undoKey: z.optional(nameSchema),
});

export async function label(parts: ReviewParts, decisionId: unknown, input: unknown, options: unknown): Promise<void> {
  const given = parseInput(labelsSchema, input, ['labels']);
  const { overwrite = true, expected, undoKey } = parseInput(optionsSchema, options, ['options']);
  const replaceable = overwrite ? expected && new Map(Object.entries(expected)) : new Map();
  const row = await findRow(parts, decisionId);
  const labels = Object.entries(checkLabels(row, given));
  if (undoKey !== undefined && labels.some(([, label]) => label === null))
    throw invalid('Taking a label back cannot be undone, so leave out options.undoKey.');
  await amendHistory(parts, row, (earlier) =>
    labels.reduce((history, [question, label]) => {
      const standing = history.findLast((each) => each.question === question)?.label ?? null;
      if (replaceable && standing !== label && standing !== (replaceable.get(question) ?? null)) return history;
      if (label === null) return history.filter((each) => each.question !== question);
      return withAction(history, { question, label, undoKey });
    }, earlier),
  );
}

export async function markUnlabellable(
  parts: ReviewParts,
  decisionId: unknown,
  input: unknown,
  options: unknown,
): Promise<void> {
  const isMarked = parseInput(z.boolean(), input, ['isMarked']);
  const { undoKey } = parseInput(markOptionsSchema, options, ['options']);
  if (undoKey !== undefined && !isMarked)
    throw invalid('Taking the mark back cannot be undone, so leave out options.undoKey.');
  const row = await findRow(parts, decisionId);
  if (row.erased) throw wasErased();
  if (!row.review) throw invalid('That call was never queued for review, so it waits for no label.');
  await amendHistory(parts, row, (history, latest) => {
    if (!isMarked) return history.filter((each) => !isMark(each));
    return latest.unlabellable || openQuestions(latest).length > 0 ? withAction(history, { undoKey }) : history;
  });
}

export async function undo(parts: ReviewParts, decisionId: unknown, input: unknown): Promise<void> {
  const undoKey = parseInput(nameSchema, input, ['undoKey']);
  const row = await findRow(parts, decisionId);
  if (row.erased) throw wasErased();
  await amendHistory(parts, row, (history) => history.filter((each) => each.undoKey !== undoKey));
}

async function amendHistory(
  { owner, store, writer }: ReviewParts,
  row: LogRow,
  change: (history: ReviewAction[], latest: LogRow) => ReviewAction[],
): Promise<void> {
  const amend = (latest: LogRow): LogRow =>
    latest.erased ? latest : withHistory(latest, change(historyOf(latest), latest));
  if (writer.amend(row.decisionId, amend)) return;

  const amended = await fromStore(() => store.amendLog(row, amend));
  // It may have been pruned or erased since it was read.
  if (!amended) throw noSuchCall(owner);
  if (amended.erased) throw wasErased();
}

function checkLabels(row: LogRow, labels: Readonly<Record<string, unknown>>): Labels {
  if (row.erased) throw wasErased();
  if (row.shadowOf) throw invalid(`That call is a shadow. Label its live call, ${row.shadowOf}, which scores both.`);
  const choicesById = loggedChoices(row);
  if (choicesById.size === 0) throw invalid('That call failed, and its row does not show what it asked.');
  for (const [id, label] of Object.entries(labels)) {
    const where = formatPath(['labels', id]);
    if (!choicesById.has(id)) {
      throw invalid(`${where} is not a question of that call, which asked ${listNames([...choicesById.keys()])}.`);
    }
    const choices = choicesById.get(id);
    if (!choices) throw invalid(`${where} cannot be checked, since the row does not show that question's options.`);
    if (label !== null) checkLabel(label, choices, where);
  }
  return labels as Labels;
}

function wasErased(): DecisionError {
  return invalid('That call has been erased, so it takes no label.');
}

function invalid(message: string): DecisionError {
  return new DecisionError('decision_invalid', message);
}
