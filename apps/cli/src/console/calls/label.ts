// The form that sets, corrects or removes a label on a call's page.
import type { Label, LogRow } from '@decisions/sdk';
import { labelText, loggedChoices, memberOf } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import type { Content } from '../../view/markup';
import { select } from '../controls';
import { changeField } from '../label-change';

export function labelOf({ labels }: LogRow, question: string): Label | null {
  return memberOf(labels, question) ?? null;
}

export function labelForm(row: LogRow, question: string): Content {
  const choices = loggedChoices(row).get(question);
  if (!choices || row.shadowOf) return undefined;
  const seen = labelOf(row, question);
  const field = (label: Label | null): string => changeField({ decisionId: row.decisionId, question, label, seen });
  const options = choices.map((choice) => [field(choice), labelText(choice)] as const);
  return html`<form method="post" class="bar">
${select('Right answer', 'label', [[field(null), '(no label)'], ...options], field(seen))}<button>Save the label</button></form>`;
}
