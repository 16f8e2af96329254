import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSubstrings } from './find-substrings';

test('finds exactly what a search for each candidate finds', () => {
  const unit = fc.constantFrom('a', 'b', ' ', '秘', '\ud83d');
  const cases = fc.integer({ min: 2, max: 40 }).chain((minLength) => {
    const candidate = fc.string({ unit, minLength, maxLength: minLength + 3 });
    return fc.array(fc.tuple(candidate, fc.boolean()), { maxLength: 60, size: 'max' });
  });
  const property = fc.property(cases, (pieces) => {
    const candidates = pieces.map(([candidate]) => candidate);
    const text = pieces.map(([candidate, isWhole]) => (isWhole ? candidate : candidate.slice(1))).join('');
    expect(findSubstrings(text, candidates)).toEqual(new Set(candidates.filter((one) => text.includes(one))));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
