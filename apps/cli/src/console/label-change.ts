// How a label gets from a form to the store, on Review and on a call's page alike.
import type { DecisionClient, Label } from '@decisions/sdk';
import { HTTPException } from 'hono/http-exception';

export interface LabelChange<Given extends Label | null = Label | null> {
  readonly decisionId: string;
  readonly question: string;
  /** `null` removes the label. */
  readonly label: Given;
  /** The label that the page showed, if any. No other is replaced. */
  readonly seen?: Label | null | undefined;
}

/** It is JSON, since a form would turn a boolean into text and change line breaks. */
export function changeField(change: LabelChange): string {
  return JSON.stringify(change);
}

/** `reviews.label` checks its parts. */
export function readChange<Given extends Label | null>(field: unknown): LabelChange<Given> {
  try {
    const { decisionId, question, label, seen } = JSON.parse(String(field));
    return { decisionId, question, label, seen };
  } catch {
    throw new HTTPException(400, { message: 'The form holds no label.' });
  }
}

export function saveChange(reviews: DecisionClient['reviews'], change: LabelChange, undoKey?: string): Promise<void> {
  const { decisionId, question, label, seen = null } = change;
  return reviews.label(decisionId, { [question]: label }, { expected: { [question]: seen }, undoKey });
}
