import type { LogRow } from '@decisions/sdk';
import { memberOf, openQuestions, verdictOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { type Content, named, notice } from '../../view/markup';
import { callLink } from '../controls';
import { changeField } from '../label-change';
import type { Action, Answered, Turn } from './seat';

export function feedbackView(feedback: Turn['feedback']): Content {
  if (!feedback)
    return html`<p class="muted">Press an answer’s key. The model’s answer is shown once you have given yours.</p>`;
  const { result, action, row } = feedback;
  const call = callLink(action.decisionId);
  if (!row) return html`<p>Call <code>${action.decisionId.slice(-8)}</code> is no longer in the log.</p>`;
  if (row.erased) return html`<p>Call ${call} was erased, with its answers and labels.</p>`;
  if (result === 'undone') return html`<p>${undoneView(action, row)}</p>`;
  if (action.kind === 'label' && result === 'replaced')
    return html`<p>Nothing was undone. ${changedView(action, row)}</p>`;
  if (action.kind === 'label') return result === 'taken' ? takenView(action, row) : savedView(action, row);
  if (action.kind === 'skip') return html`<p>Skipped. The call stays in the queue.</p>`;
  if (row.unlabellable) return html`<p>Saved that call ${call} cannot be labelled. It has left the queue.</p>`;
  return html`<p>Someone has ${openQuestions(row).length > 0 ? 'reopened' : 'labelled'} call ${call}, and that stands.</p>`;
}

function undoneView(action: Action, row: LogRow): Content {
  const call = callLink(action.decisionId);
  if (action.kind === 'skip') return html`Undid your skip of call ${call}.`;
  if (action.kind !== 'label')
    return html`Undid your “cannot be labelled” on call ${call}.${row.unlabellable && ' Someone else said so too, and theirs stands.'}`;
  const standing = memberOf(row.labels, action.question);
  return html`Undid your label <b>${named(action.label)}</b> on call ${call}.
${standing !== undefined && html`It was also labelled <b>${named(standing)}</b>, and that stands.`}`;
}

/** The store does not say who changed it, and it may have been the same person. */
function changedView({ decisionId, question }: Answered, row: LogRow): Content {
  const standing = memberOf(row.labels, question);
  const change = standing === undefined ? 'removed' : html`corrected to <b>${named(standing)}</b>`;
  return html`Your label on call ${callLink(decisionId)} has since been ${change}.`;
}

function takenView({ decisionId, question, label }: Answered, row: LogRow): Content {
  const seen = memberOf(row.labels, question);
  return notice(
    html`Someone labelled the last call first, with <b>${named(seen ?? 'nothing')}</b>. Theirs stands.
<button name="label" value="${changeField({ decisionId, question, label, seen })}" aria-keyshortcuts="R"><kbd>R</kbd> Replace it with ${named(label)}</button>`,
    'alarm',
  );
}

function savedView(answered: Answered, row: LogRow): Content {
  if (memberOf(row.labels, answered.question) !== answered.label) return html`<p>${changedView(answered, row)}</p>`;
  // One answer can hint at the next, so none is shown while the call has a question open, or may have again.
  if (openQuestions(row).length > 0 || row.unlabellable) return html`<p>Saved <b>${named(answered.label)}</b>.</p>`;
  const outcomes = Object.entries(row.labels ?? {}).map(([id, label], _at, all) => {
    const answer = row.answers?.[id];
    const verdict = answer && verdictOf(answer);
    const model = verdict === undefined ? 'refused' : html`said ${named(verdict)}`;
    return html`${all.length > 1 && html`${named(id)}: `}<b>${named(label)}</b>,
${verdict === label ? html`<span class="good">as the model said</span>` : html`<span class="bad">where the model ${model}</span>`}. `;
  });
  return html`<p>Saved ${outcomes}${callLink(row.decisionId, 'See the call')}</p>`;
}
