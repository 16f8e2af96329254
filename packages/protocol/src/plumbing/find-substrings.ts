/** Up to this many native searches cost less than one pass of ours. */
const FEW_CANDIDATES = 10;
const BUCKET_BITS = 15;
/** Multiplying by this spreads a hash evenly over its top bits. */
const GOLDEN_RATIO = 0x9e3779b1;

/**
 * Those of `candidates` that occur in `text`; each has two characters or more. A search for each would read a long text
 * hundreds of times. This reads it once, and compares only where a rolling hash matches that of a candidate's ending.
 */
export function findSubstrings(text: string, candidates: readonly string[]): Set<string> {
  if (candidates.length <= FEW_CANDIDATES) return new Set(candidates.filter((candidate) => text.includes(candidate)));
  // Each character shifts older ones out of the 32 bits, so the hash never covers more than the shortest candidate.
  const shift = Math.ceil(32 / Math.min(...candidates.map(({ length }) => length)));
  const unfoundByBucket = new Map<number, Set<string>>();
  // Saves a look-up in the map at nearly every character.
  const hasUnfound = new Uint8Array(2 ** BUCKET_BITS);
  for (const candidate of candidates) {
    let hash = 0;
    for (let at = 0; at < candidate.length; at++) hash = (hash << shift) ^ candidate.charCodeAt(at);
    const bucket = bucketOf(hash);
    unfoundByBucket.set(bucket, (unfoundByBucket.get(bucket) ?? new Set<string>()).add(candidate));
    hasUnfound[bucket] = 1;
  }

  const found = new Set<string>();
  const compare = (bucket: number, end: number): void => {
    const unfound = unfoundByBucket.get(bucket) as Set<string>;
    for (const candidate of unfound) {
      if (!text.endsWith(candidate, end)) continue;
      found.add(candidate);
      unfound.delete(candidate);
    }
    if (unfound.size === 0) hasUnfound[bucket] = 0;
  };
  for (let at = 0, hash = 0; at < text.length; at++) {
    hash = (hash << shift) ^ text.charCodeAt(at);
    const bucket = bucketOf(hash);
    if (hasUnfound[bucket] === 1) compare(bucket, at + 1);
  }
  return found;
}

function bucketOf(hash: number): number {
  return Math.imul(hash, GOLDEN_RATIO) >>> (32 - BUCKET_BITS);
}
