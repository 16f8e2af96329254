import { contentText, type DecisionQuestion, type Label, type ReviewItem } from '@decisions/sdk';
import { choicesOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { type Markup, named } from '../../view/markup';
import { changeField } from '../label-change';
import { keysOf } from './keys';

/** The first question that still needs a label, with a button for each answer. */
export function questionView({ decisionId, decisionName, questions, open }: ReviewItem): Markup {
  const id = open[0] as string;
  const question = questions[id] as DecisionQuestion;
  const labels = choicesOf(question);
  const allKeys = keysOf(labels);
  const buttons = labels.map((label, at) => {
    const keys = allKeys?.[at];
    const meaning = meaningOf(question, label);
    return html`<button name="label" value="${changeField({ decisionId, question: id, label })}" ${keys && html`aria-keyshortcuts="${keys.join(' ')}"`}>
${keys && html`<kbd>${keys[0]}</kbd>`}<span>${named(label)}${meaning && html`<small dir="auto">${contentText(meaning)}</small>`}</span></button>`;
  });
  // The box names a form that does not exist, so that Enter in it cannot press the first button.
  const searchBox = html`<input id="search" type="search" form="none" dir="auto" autofocus autocomplete="off"
aria-label="Search the options" placeholder="Type to search ${labels.length} options, then Enter">`;
  return html`<small>${decisionName && html`${named(decisionName)} · `}${named(id)}${open.length > 1 && ` · ${open.length - 1} more after this`}</small>
<h1 class="state" dir="auto">${contentText(question.instructions ?? id)}</h1>
${!allKeys && searchBox}<div class="options">${buttons}</div>
${!allKeys && html`<small>To use the keys below, leave the search box with <kbd>Esc</kbd>.</small>`}`;
}

/** What the model was told that a label means. */
function meaningOf(question: DecisionQuestion, label: Label): Parameters<typeof contentText>[0] | null | undefined {
  if (question.type === 'odds') return question.criteria?.[label ? 'yes' : 'no'];
  if (question.type === 'choice') return question.options[label as string];
  const level = question.levels.find((each) => typeof each !== 'string' && each.label === label);
  return typeof level === 'object' ? level.description : undefined;
}
