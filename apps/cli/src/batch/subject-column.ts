import { DecisionError } from '@decisions/sdk';
import { cellAt } from '../files/cell-at';
import { InputError } from '../files/input-error';
import type { Row } from '../files/table';

/** The id that `decisions erase --subject` will find. Absent if the cell is blank, or is not text or a number. */
export function subjectAt(row: Row, column: string): string | undefined {
  const cell = cellAt(row, column);
  return (typeof cell === 'string' || typeof cell === 'number' ? String(cell).trim() : '') || undefined;
}

/** Refuses a row whose call could not be erased by its subject. `tryCall` throws if the client refuses that subject. */
export function checkSubject(input: string, row: Row, column: string, tryCall: (subject: string) => void): void {
  const where = `${input}, row ${row.number}: the subject in "${column}"`;
  const subject = subjectAt(row, column);
  if (subject === undefined)
    throw new InputError(`${where} must be text or a number, and not blank. Without one, the row could not be erased.`);
  try {
    tryCall(subject);
  } catch (error) {
    if (!(error instanceof DecisionError)) throw error;
    throw new InputError(`${where} ${error.message.replace(/^options\.subject /, '')}`);
  }
}
