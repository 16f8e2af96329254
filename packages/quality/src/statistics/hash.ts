/** A whole number below 2 ** 53. Awaiting a digest of each audit would take longer than reading it. */
export function hashOf(text: string): number {
  let [low, high] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = stir(low ^ code, 0x9e3779b1);
    high = stir(high ^ code, 0x85ebca6b);
  }
  return (stir(high ^ low, 0xc2b2ae35) >>> 11) * 2 ** 32 + (low >>> 0);
}

function stir(bits: number, odd: number): number {
  const product = Math.imul(bits, odd);
  return product ^ (product >>> 15);
}
