// Keeps a ticket's labels in step with those of its call, which colleagues can change too.
import { DecisionError } from '@decisions/sdk';
import type { Engine } from '../engine';
import type { Labels, SavedTicket, TicketFile } from './ticket-file';

const QUESTIONS = ['team', 'refund'] as const;

/** Says why not, if it cannot: the call may have been pruned, logged in another store, or labelled elsewhere. */
export async function logLabels(
  engine: Engine,
  file: TicketFile,
  ticket: SavedTicket,
  labels: Labels,
): Promise<string | undefined> {
  const { reviews } = engine.client;
  const decisionId = callOf(ticket);
  if (!decisionId) return 'The ticket has no call yet.';
  const sent = QUESTIONS.filter((id) => id in labels);
  try {
    for (const id of sent) {
      const [label, undoKey] = [labels[id], `inbox-${id}`];
      if (label === undefined) await reviews.undo(decisionId, undoKey);
      else await reviews.label(decisionId, { [id]: label }, { expected: ticket.logged ?? {}, undoKey });
    }
  } catch (error) {
    return messageOf(error);
  }
  const failure = await readLabels(engine, file, ticket, sent);
  const standing = file.get(ticket.number).labels;
  if (failure || sent.every((id) => standing[id] === labels[id])) return failure;
  return 'A label that was given elsewhere stands.';
}

/** Takes in the labels that were just `sent`, and those that changed in the log. A choice that never reached it stays. */
export async function readLabels(
  { client }: Engine,
  file: TicketFile,
  ticket: SavedTicket,
  sent: readonly string[] = [],
): Promise<string | undefined> {
  const decisionId = callOf(ticket);
  if (!decisionId) return undefined;
  try {
    const { labels: inLog = {}, erased } = await client.reviews.get(decisionId);
    const changed = QUESTIONS.filter((id) => sent.includes(id) || inLog[id] !== ticket.logged?.[id]);
    if (erased || changed.length === 0) return undefined;
    const news = Object.fromEntries(changed.map((id) => [id, inLog[id]]));
    const { labels, logged } = file.get(ticket.number);
    file.update(ticket.number, { labels: { ...labels, ...news }, logged: { ...logged, ...news } });
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

function callOf({ result, failure }: SavedTicket): string | undefined {
  return (result ?? failure)?.decisionId;
}

function messageOf(error: unknown): string {
  if (!(error instanceof DecisionError)) throw error;
  return error.message;
}
