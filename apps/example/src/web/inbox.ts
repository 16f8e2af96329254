import type { Engine } from '../engine';
import { publishTriage, type Triaged, triage } from '../triage';

const MAX_TICKETS = 100;

export interface InboxTicket extends Triaged {
  readonly number: number;
  readonly text: string;
}

export interface Inbox {
  readonly engine: Engine;
  /** The newest 100, newest first. */
  readonly tickets: readonly InboxTicket[];
  add(text: string): Promise<InboxTicket>;
}

export async function openInbox(engine: Engine): Promise<Inbox> {
  await publishTriage(engine);
  const tickets: InboxTicket[] = [];
  let count = 0;
  return {
    engine,
    tickets,
    async add(text) {
      const ticket = { ...(await triage(engine, text)), number: ++count, text };
      tickets.unshift(ticket);
      tickets.splice(MAX_TICKETS);
      return ticket;
    },
  };
}
