import { html } from 'hono/html';
import { type Content, type Markup, notice, stateView } from '../../view/markup';
import { link, STORE_HINT, select } from '../controls';
import { feedbackView } from './feedback';
import { questionView } from './question';
import { type Seat, type Turn, WINDOW } from './seat';

/** Only the browser can tell its tabs apart, so `tab.js` asks again with the tab's name. */
export function tabPage(spareName: string, decision: string | undefined): Markup {
  return html`<noscript><p>${link('Start reviewing', 'review', { decision, tab: spareName })}</p></noscript>`;
}

/** It holds nothing of the model's answer, nor why the call was queued, since either could sway the reviewer. */
export function reviewPage(
  seat: Seat,
  { item, waiting, feedback }: Turn,
  names: readonly string[],
  decision?: string,
): Markup {
  const choices = [['', 'Every decision'] as const, ...names.map((name) => [name, name] as const)];
  return html`<form method="post" data-seen-at="${seat.seenAt}">
<div class="last" role="status">${(item || feedback) && feedbackView(feedback)}</div>
${
  item
    ? html`<div class="pair desk">
<div><div class="sample" tabindex="0" role="region" aria-label="The call">${stateView(item.state)}</div>
${item.images && notice(`The model also saw ${item.images} image${item.images > 1 ? 's' : ''}. Images are not kept, so if you need them, the call cannot be labelled.`)}</div>
<div>${questionView(item)}</div></div>`
    : emptyQueue(seat, decision)
}
<div class="bar">
<button name="undo" value="${seat.undoKey}" aria-keyshortcuts="U ArrowLeft" ${!seat.undoKey && 'disabled'}><kbd>←</kbd> Undo</button>
${item && html`<button name="skip" value="${item.decisionId}" aria-keyshortcuts="S ArrowRight">Skip <kbd>→</kbd></button>`}
${item && html`<button name="unlabellable" value="${item.decisionId}" aria-keyshortcuts="Delete">Cannot be labelled <kbd>Del</kbd></button>`}
${item && html`<small class="end">${waiting}${waiting === WINDOW && ' or more'} waiting</small>`}
</div></form>
${(names.length > 1 || decision) && html`<form class="bar">${select('Review', 'decision', choices, decision)}<button>Show</button></form>`}
<script type="module" src="review.js"></script>`;
}

function emptyQueue({ hasSkipped }: Seat, decision: string | undefined): Content {
  if (hasSkipped)
    return html`<h1>Only the calls that you skipped are left</h1><p><button name="restart" class="primary" autofocus>Show them again</button></p>`;
  return html`<h1>No call waits for a label</h1>
<p>${link('Check again', 'review', { decision })}, or ${link('see what the labels show', 'decision', { name: decision })}.</p>
<p class="muted">Calls arrive here when a decision runs with the review option, as in <code>"review": { "auditRate": 0.02 }</code>, and the tenant’s policy lets states be kept.
${STORE_HINT}</p>`;
}
