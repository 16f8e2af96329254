import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder: string | undefined = process.env.DECISIONS_REFERENCE_DATA || undefined;

/** Recordings and labelled data are other people's work, so they stay outside the repository. */
export const hasReferenceData: boolean = folder !== undefined;

export const NO_REFERENCE_DATA = 'DECISIONS_REFERENCE_DATA is not set';

export function referencePath(file: string): string {
  if (folder === undefined) throw new Error(NO_REFERENCE_DATA);
  return join(folder, file);
}

export function readReferenceLines<Row>(file: string): Row[] {
  const lines = readFileSync(referencePath(file), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Row);
}
