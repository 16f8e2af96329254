import { checkLabel, formatPath, listNames } from '@decisions/protocol/internal';
import type { Label } from '../../model/answer';
import { loggedChoices } from '../../model/choices';
import { invalid } from '../../model/faults';
import type { LogRow } from '../../model/stored/row';

/** Refuses a label that its question does not take. `null` takes one back. */
export function checkLabels(
  row: LogRow,
  labels: Readonly<Record<string, unknown>>,
): [id: string, label: Label | null][] {
  if (row.shadowOf) throw invalid(`That call is a shadow. Label its live call, ${row.shadowOf}, which scores both.`);
  const choicesById = loggedChoices(row);
  if (choicesById.size === 0) throw invalid('That call failed, and its row does not show what it asked.');
  for (const [id, label] of Object.entries(labels)) {
    const where = formatPath(['labels', id]);
    if (!choicesById.has(id)) {
      throw invalid(`${where} is not a question of that call, which asked ${listNames([...choicesById.keys()])}.`);
    }
    const choices = choicesById.get(id);
    if (!choices) throw invalid(`${where} cannot be checked, since the row does not show that question's options.`);
    if (label !== null) checkLabel(label, choices, where);
  }
  return Object.entries(labels) as [string, Label | null][];
}
