import type { DecisionAnswer, DecisionResult, RoutingRule } from '@decisions/sdk';
import { html } from 'hono/html';
import { directedLines, dollars, isSimulated } from '../from-command';
import { percent } from '../percent';
import { escalation } from '../triage';
import { correction } from './correction';
import type { Html } from './html';
import type { InboxTicket } from './inbox';

const WHY_BY_RULE: Readonly<Record<RoutingRule, string>> = {
  default: 'first in line',
  pinned: 'asked for by name',
  images: 'it reads images',
  region: 'it keeps data in the EU',
  zero_retention: 'it retains nothing',
  fallback: 'the fallback',
};

export function lanes(tickets: readonly InboxTicket[], threshold: number): Html {
  const lane = (id: string, title: string, members: readonly InboxTicket[]): Html => html`
    <section id="${id}" aria-labelledby="${id}-title">
      <h2 id="${id}-title">${title} <span class="count">${members.length}</span></h2>
      ${members.map((ticket) => card(ticket, threshold))}
    </section>`;
  const doubtful = tickets.filter((ticket) => concern(ticket, threshold));
  const settled = tickets.filter((ticket) => !concern(ticket, threshold));
  return html`${lane('person', 'Needs a person', doubtful)} ${lane('team', 'Sent to a team', settled)}`;
}

/** Why a person must look. Nobody need, once one has chosen the team. */
function concern({ result, labels, isBeingAsked }: InboxTicket, threshold: number): string | undefined {
  if (labels.team) return undefined;
  if (result) return escalation(result.answers, threshold);
  return isBeingAsked ? 'waiting for the model' : 'not answered';
}

export function destination(ticket: InboxTicket, threshold: number): string {
  if (ticket.labels.team) return `${ticket.labels.team}, as a person chose`;
  const team = ticket.result?.answers.team;
  const why = concern(ticket, threshold);
  return !why && team?.type === 'choice' ? team.choice : `a person: ${why}`;
}

function card(ticket: InboxTicket, threshold: number): Html {
  const { number, text, result } = ticket;
  return html`
    <article id="ticket-${number}">
      <h3><span>#${number}</span> To ${destination(ticket, threshold)}</h3>
      <div class="text" dir="auto">${directedLines(text)}</div>
      <div class="answers">${Object.entries(result?.answers ?? {}).map(([id, answer]) => bars(id, answer))}</div>
      ${
        result &&
        html`<footer>
          ${isSimulated(result.model) && html`<span class="badge">Simulated</span>`} ${whoAndWhy(result)} ·
          ${result.cached ? 'cached, so free' : `${result.actions} actions, provider's cost ${dollars(result.costUsd)}`}
        </footer>`
      }
      ${correction(ticket)}
    </article>`;
}

export function whoAndWhy({ provider, rule, fallback }: Pick<DecisionResult, 'provider' | 'rule' | 'fallback'>): Html {
  const cause = fallback && `, after ${fallback.from} failed (${fallback.reason})`;
  return html`Answered by <strong>${provider}</strong>: ${WHY_BY_RULE[rule]}${cause}`;
}

function bars(id: string, answer: DecisionAnswer): Html {
  if (answer.type === 'refused') return html`<div><h4>${id}</h4>The model declined.</div>`;
  const shares = answer.type === 'odds' ? { yes: answer.odds, no: 1 - answer.odds } : answer.probabilities;
  const confidence = answer.type === 'odds' ? undefined : answer.confidence;
  return html`
    <div>
      <h4>${id} ${confidence !== undefined && html`<span>${percent(confidence)} confident</span>`}</h4>
      ${Object.entries(shares ?? {}).map(
        ([label, share]) =>
          html`<label>${label} <meter value="${share}"></meter> <span>${percent(share)}</span></label>`,
      )}
    </div>`;
}
