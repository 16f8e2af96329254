import { type DecisionClient, type DecisionDefinition, DecisionError, type DecisionSettings } from '@decisions/sdk';
import { cellAt } from '../files/cell-at';
import { InputError } from '../files/input-error';
import type { Row } from '../files/table';

/** The id that `decisions erase --subject` will find. Absent if the cell is blank, or is not text or a number. */
export function subjectAt(row: Row, column: string): string | undefined {
  const cell = cellAt(row, column);
  return (typeof cell === 'string' || typeof cell === 'number' ? String(cell).trim() : '') || undefined;
}

/** Gives a function that refuses a row whose call could not be erased by its subject. */
export function subjectCheck(
  client: DecisionClient,
  definition: DecisionDefinition,
  settings: DecisionSettings,
  input: string,
): (row: Row, column: string) => void {
  // Once the call is known to be valid, only its subject can be at fault.
  client.explain(definition, '', settings);
  return (row, column) => {
    const where = `${input}, row ${row.number}: the subject in "${column}"`;
    const subject = subjectAt(row, column);
    if (subject === undefined)
      throw new InputError(
        `${where} must be text or a number, and not blank. Without one, the row could not be erased.`,
      );
    try {
      client.explain(definition, '', { ...settings, subject });
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      throw new InputError(`${where} ${error.message.replace(/^options\.subject /, '')}`);
    }
  };
}
