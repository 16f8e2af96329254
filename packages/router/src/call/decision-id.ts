import { bytesToHex } from '@noble/hashes/utils.js';

const RANDOM_BYTES = 10;
/** Asking for random bytes costs much the same for one id as for many. */
const IDS_AT_ONCE = 64;

let random = '';

/** Starts with the time, so that new ids land at the end of a database's index. */
export function newDecisionId(nowMs: number): string {
  random ||= bytesToHex(crypto.getRandomValues(new Uint8Array(RANDOM_BYTES * IDS_AT_ONCE)));
  const id = ['dec_', nowMs.toString(36).padStart(9, '0'), random.slice(0, 2 * RANDOM_BYTES)].join('');
  random = random.slice(2 * RANDOM_BYTES);
  return id;
}
