const RANDOM_BYTES = 10;
const HEX: readonly string[] = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

// Asking for random bytes costs the same for ten as for thousands.
const random = new Uint8Array(RANDOM_BYTES * 256);
let used: number = random.length;

/** Starts with the time, so that new ids land at the end of a database's index. */
export function newDecisionId(nowMs: number): string {
  if (used === random.length) {
    crypto.getRandomValues(random);
    used = 0;
  }
  const parts = ['dec_', nowMs.toString(36).padStart(9, '0')];
  for (let count = 0; count < RANDOM_BYTES; count++) parts.push(HEX[random[used++] as number] as string);
  return parts.join('');
}
