import type { Engine } from '../engine';
import { publishTriage, triage } from '../triage';
import { logLabels, readLabels } from './labels';
import { type Labels, type SavedTicket, TicketFile } from './ticket-file';

const TICKET_FILE = '.decisions/inbox.db';
/** The share of sure answers that people check too. Only those audits measure accuracy. */
const AUDIT_RATE = 0.1;

export interface InboxTicket extends SavedTicket {
  readonly isBeingAsked?: boolean;
}

export interface Inbox {
  readonly engine: Engine;
  /** Newest first, with the corrections that colleagues have made in the log. */
  tickets(): Promise<InboxTicket[]>;
  /** Those that neither the model nor a person has dealt with, and that are not being asked. */
  unanswered(): InboxTicket[];
  has(number: number): boolean;
  hasSamples(): boolean;
  /**
   * Saves the ticket before it asks, so that neither a failure nor a crash loses it. The same text is a resubmission
   * if it has the same `key`, or if a crash cut its call short. Otherwise it is another customer's ticket.
   */
  add(text: string, key?: string): Promise<{ readonly ticket: InboxTicket; readonly isResubmission: boolean }>;
  /** Adds the samples unless they are there, and asks them. */
  askSamples(): Promise<InboxTicket[]>;
  /** Asks the unanswered tickets again. */
  retry(): Promise<InboxTicket[]>;
  /** Saves what a person said, and labels the ticket's call with it. `undefined` takes the inbox's own label back. */
  correct(number: number, labels: Labels): Promise<{ readonly ticket: InboxTicket; readonly whyUnlogged?: string }>;
}

export async function openInbox(engine: Engine, samples: readonly string[]): Promise<Inbox> {
  await publishTriage(engine);
  const file = new TicketFile(TICKET_FILE);
  const beingAsked = new Set<number>();

  const tickets = (): InboxTicket[] =>
    file.all().map((ticket) => ({ ...ticket, isBeingAsked: beingAsked.has(ticket.number) }));
  const unanswered = (): InboxTicket[] =>
    tickets().filter(({ result, labels, isBeingAsked }) => !result && !labels.team && !isBeingAsked);
  const savedSamples = (): SavedTicket[] => file.all().filter(({ isSample }) => isSample);

  async function ask({ number, text, isSample }: SavedTicket): Promise<SavedTicket> {
    beingAsked.add(number);
    // Every sample is an audit, so that the console has figures to show from the first labels on.
    const { result, error } = await triage(engine, text, { review: { auditRate: isSample ? 1 : AUDIT_RATE } }).finally(
      () => beingAsked.delete(number),
    );
    const failure = error && {
      code: error.code,
      message: error.message,
      decisionId: error.decisionId,
      atMs: Date.now(),
    };
    const ticket = file.update(number, { result, failure, logged: {} });
    // A person may have spoken before this call existed.
    if (Object.keys(ticket.labels).length > 0) await logLabels(engine, file, ticket, ticket.labels);
    return ticket;
  }

  /** Oldest first. All are claimed at once, so that a second press does not pay for them twice. */
  async function askInTurn(newestFirst: readonly SavedTicket[]): Promise<SavedTicket[]> {
    for (const { number } of newestFirst) beingAsked.add(number);
    const asked: SavedTicket[] = [];
    for (const ticket of newestFirst.toReversed()) asked.push(await ask(ticket));
    return asked;
  }

  return {
    engine,
    async tickets() {
      const labelled = file.all().filter(({ labels }) => Object.keys(labels).length > 0);
      await Promise.all(labelled.map((ticket) => readLabels(engine, file, ticket)));
      return tickets();
    },
    unanswered,
    has: (number) => file.all().some((ticket) => ticket.number === number),
    hasSamples: () => savedSamples().length > 0,
    async add(text, key) {
      const alike = tickets().filter((ticket) => ticket.text === text && !ticket.isSample);
      const saved =
        alike.find((ticket) => key !== undefined && ticket.key === key) ??
        alike.find(({ result, failure, isBeingAsked }) => !result && !failure && !isBeingAsked);
      if (saved?.result || saved?.isBeingAsked) return { ticket: saved, isResubmission: true };
      const ticket = saved ? file.update(saved.number, { key }) : file.add({ text, key, isSample: false, labels: {} });
      return { ticket: await ask(ticket), isResubmission: saved !== undefined };
    },
    askSamples() {
      if (savedSamples().length === 0)
        for (const text of samples.toReversed()) file.add({ text, isSample: true, labels: {} });
      return askInTurn(savedSamples());
    },
    retry: () => askInTurn(unanswered()),
    async correct(number, labels) {
      const ticket = file.update(number, { labels: { ...file.get(number).labels, ...labels } });
      const whyUnlogged = await logLabels(engine, file, ticket, labels);
      return { ticket: file.get(number), whyUnlogged };
    },
  };
}
