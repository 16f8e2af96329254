import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';

const RANDOM_DIGITS = 20;

// Asking for random bytes costs the same for ten as for thousands.
let random = '';

/** Starts with the time, so that new ids land at the end of a database's index. */
export function newDecisionId(nowMs: number): string {
  random = random.slice(RANDOM_DIGITS) || bytesToHex(randomBytes(RANDOM_DIGITS * 128));
  // Joined, so that an id does not keep all the random digits alive.
  return ['dec_', nowMs.toString(36).padStart(9, '0'), random.slice(0, RANDOM_DIGITS)].join('');
}
