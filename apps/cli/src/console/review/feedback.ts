import { openQuestions, verdictOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { type Content, named, notice } from '../../view/markup';
import { callLink } from '../controls';
import { type Feedback, labelOf } from './seat';

const MESSAGES = {
  skipped: 'Skipped. The call stays in the queue.',
  undone: 'Undone.',
  'changed-since': 'Someone has changed or removed that label since, so theirs stands.',
} as const;

export function feedbackView(feedback: Feedback | undefined): Content {
  if (!feedback)
    return html`<p class="muted">Press an answer’s key. The model’s answer is shown once you have given yours.</p>`;
  if (!('row' in feedback)) return html`<p>${MESSAGES[feedback.kind]}</p>`;
  const { kind, row, ...answered } = feedback;
  if (kind === 'taken') {
    return notice(
      html`Someone labelled the last call first, with <b>${named(labelOf(row, answered.question) ?? 'nothing')}</b>. Theirs stands.
<button name="replace" value="${JSON.stringify(answered)}" aria-keyshortcuts="R"><kbd>R</kbd> Replace it with ${named(answered.label)}</button>`,
      'alarm',
    );
  }
  // One answer can hint at the next, so none is shown while the call has a question open.
  if (openQuestions(row).length > 0) return html`<p>Saved <b>${named(answered.label)}</b>.</p>`;
  const outcomes = Object.entries(row.labels ?? {}).map(([id, label], _at, all) => {
    const answer = row.answers?.[id];
    const verdict = answer && verdictOf(answer);
    const model = verdict === undefined ? 'refused' : html`said ${named(verdict)}`;
    return html`${all.length > 1 && html`${named(id)}: `}<b>${named(label)}</b>,
${verdict === label ? html`<span class="good">as the model said</span>` : html`<span class="bad">where the model ${model}</span>`}. `;
  });
  return html`<p>Saved ${outcomes}${callLink(row.decisionId, 'See the call')}</p>`;
}
