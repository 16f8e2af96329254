import { html } from 'hono/html';
import type { Engine } from '../engine';
import type { Html } from './html';
import type { Inbox, InboxTicket } from './inbox';

/** What stands in the way now, and the remedy. It is worked out afresh for each request, so it never goes stale. */
export function notice(inbox: Inbox, balance: number | null): Html {
  const unanswered = inbox.unanswered();
  const count = unanswered.length;
  const isUsingCredits = inbox.engine.kind === 'hosted' || inbox.engine.kind === 'simulated';
  const isSpent = isUsingCredits && balance !== null && balance <= 0;
  if (count > 0 || isSpent) {
    return html`
      <form class="panel trouble" method="post" action="/retry">
        ${count > 0 && html`<h2>${count === 1 ? '1 ticket has' : `${count} tickets have`} no answer</h2>`}
        <p>${isSpent ? outOfCredits(inbox.engine) : lastFailure(unanswered, inbox.engine)}</p>
        ${count > 0 && html`<button id="retry">Retry</button>`}
      </form>`;
  }
  if (inbox.hasSamples()) return html``;
  return html`
    <form class="panel" method="post" action="/samples">
      <p>The sample tickets have not been asked, since their calls go in your log, and may cost money or credits.</p>
      <button>Ask the samples</button>
    </form>`;
}

function outOfCredits(engine: Engine): Html {
  return html`The credits are used up. Add some with ${command(engine, 'credits add 10')}`;
}

function lastFailure(tickets: readonly InboxTicket[], engine: Engine): Html {
  const [last] = tickets.flatMap(({ failure }) => failure ?? []).sort((a, b) => b.atMs - a.atMs);
  if (!last) return html`The inbox stopped before the model answered.`;
  // This error's own message counts down seconds, which is true only at that moment.
  if (last.code === 'decision_insufficient_credits')
    return html`There are credits again. Calls stay paused for a minute after the credits run out.`;
  return html`The last try, on ${new Date(last.atMs).toUTCString()}, failed: ${last.message} See every
    failure with ${command(engine, 'logs --error')}`;
}

/** A real store's address is never shown, since it may hold a password. */
function command({ kind, store }: Engine, words: string): Html {
  const flag = kind === 'simulated' ? ` --store ${store}` : '';
  return html`<code>node apps/cli/bin.js ${words}${flag}</code>, in the inbox's folder and with its variables.`;
}
