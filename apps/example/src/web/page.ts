import type { LogRow } from '@decisions/sdk';
import { html } from 'hono/html';
import { percent } from '../percent';
import { DEFAULT_THRESHOLD, type Triaged } from '../triage';
import type { Html } from './html';
import { whoAndWhy } from './ticket-view';

export function page(description: string, notice: Html, lanes: Html, activity: Html): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Support inbox</title>
        <link rel="stylesheet" href="/inbox.css" />
        <script type="module" src="/inbox.js"></script>
      </head>
      <body>
        <header>
          <h1>Support inbox</h1>
          <p>${description}</p>
          <div id="notice" role="status">${notice}</div>
        </header>
        <div id="controls" class="panel">
          <form id="new-ticket" method="post" action="/tickets">
            <label for="text">Paste a ticket</label>
            <textarea id="text" name="text" rows="3" dir="auto" required></textarea>
            <button>Triage</button>
            <p id="status" role="status"></p>
          </form>
          <label for="threshold">Needs a person below <output id="shown">${percent(DEFAULT_THRESHOLD)}</output> sure</label>
          <input id="threshold" type="range" min="0" max="1" step="0.01" value="${DEFAULT_THRESHOLD}" autocomplete="off" />
        </div>
        <main id="lanes">${lanes}</main>
        <aside>
          <form id="conditions" class="panel simulated" autocomplete="off">
            <h2>Try the routing <span class="badge">Simulated</span></h2>
            <p>These boxes send one made-up ticket to a simulator. They do not affect your tickets.</p>
            <label><input type="checkbox" name="jevDown" /> Take Jev down in the simulator</label>
            <label><input type="checkbox" name="eu" /> Keep data in the EU for the made-up ticket</label>
            <p id="route" role="status"></p>
          </form>
          <section id="activity" class="panel">${activity}</section>
        </aside>
        <p id="connection" role="status"></p>
      </body>
    </html>`;
}

export function activity(balance: number | null, rows: readonly LogRow[]): Html {
  return html`
    <h2>Credits <span class="count">${balance === null ? 'unmetered' : `${balance} actions`}</span></h2>
    <table>
      <caption>Live log</caption>
      <tr><th>Time (UTC)</th><th>Provider</th><th>Outcome</th><th>Actions</th></tr>
      ${rows.map(
        (row) => html`<tr>
          <td>${row.at.slice(11, 19)}</td>
          <td>${row.provider}</td>
          <td class="outcome">${row.error?.code ?? (row.cached ? 'cached' : row.rule)}</td>
          <td>${row.actions}</td>
        </tr>`,
      )}
    </table>`;
}

export function route({ result, escalation }: Triaged): Html {
  return result ? html`${whoAndWhy(result)}. ${result.actions} simulated actions.` : html`${escalation}`;
}
