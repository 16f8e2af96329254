// The form that sets, corrects or removes a label on a call's page.
import type { Label, LogRow } from '@decisions/sdk';
import { labelText, loggedChoices, memberOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import type { Content } from '../../view/markup';
import { hiddenFields, select } from '../controls';

export interface LabelChange {
  readonly question: string;
  /** `null` is no label. */
  readonly label: Label | null;
  /** The label that the page showed. */
  readonly seen: Label | null;
}

export function labelOf({ labels }: LogRow, question: string): Label | null {
  return memberOf(labels, question) ?? null;
}

/** The fields are JSON, since a form would turn a boolean into text and change line breaks. */
export function labelForm(row: LogRow, question: string): Content {
  const choices = loggedChoices(row).get(question);
  if (!choices || row.shadowOf) return undefined;
  const seen = JSON.stringify(labelOf(row, question));
  const options = choices.map((choice) => [JSON.stringify(choice), labelText(choice)] as const);
  return html`<form method="post" class="bar">${hiddenFields({ question: JSON.stringify(question), seen })}
${select('Right answer', 'label', [['null', '(no label)'], ...options], seen)}<button>Save the label</button></form>`;
}

/** `reviews.label` checks the values against the call. */
export function readChange(form: Readonly<Record<string, unknown>>): LabelChange {
  try {
    const [question, label, seen] = [form.question, form.label, form.seen].map((field) => JSON.parse(String(field)));
    return { question: String(question), label, seen };
  } catch {
    throw new HTTPException(400, { message: 'The form holds no label.' });
  }
}
