import { statSync } from 'node:fs';

export const OWNER_ONLY = 0o600;

/** The mode for a new file that repeats what `source` holds, so that it gains no readers. The umask still applies. */
export function modeOfCopy(source: string): number {
  return (statSync(source).mode & 0o066) | OWNER_ONLY;
}
