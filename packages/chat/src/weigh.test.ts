import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LETTERS, type Outcome } from './prompt';
import { sharesOf } from './weigh';

function weigh(weights: readonly number[], offLetters: number): number[] | undefined {
  const shown = weights.map((_, at) => ({ label: `o${at}` }) as Outcome);
  const candidates = weights.map((probability, at) => ({ token: LETTERS[at] as string, probability }));
  const listed = [...candidates, { token: 'The', probability: offLetters }].filter(
    ({ probability }) => probability > 0,
  );
  const shares = sharesOf({ type: 'choice', instructions: 'Which?', options: {} }, shown, listed);
  return shares && [...shares.values()];
}

test('the leader stays ahead, gains nothing beyond a tie, and only loses as probability leaves the letters', () => {
  const parts = fc.array(fc.nat(20), { minLength: 2, maxLength: 20 }).filter((all) => all.some(Boolean));
  const percent = fc.integer({ min: 51, max: 100 });
  fc.assert(
    fc.property(parts, percent, percent, (counts, one, other) => {
      const total = counts.reduce((sum, count) => sum + count);
      const leader = counts.indexOf(Math.max(...counts));
      const [less, more] = [Math.min(one, other), Math.max(one, other)].map((onLetters) => {
        const weights = counts.map((count) => (count / total) * (onLetters / 100));
        const shares = weigh(weights, 1 - onLetters / 100) as number[];
        expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
        expect(shares.indexOf(Math.max(...shares))).toBe(leader);
        expect(shares[leader]).toBeLessThan(Math.max(weights[leader], 1 / counts.length) + 1e-6);
        expect(weigh(weights, 0)).toEqual(shares);
        return shares[leader];
      });
      expect(less).toBeLessThan(more + 1e-6);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('probabilities that a server rounded up still sum to 1', () => {
  expect(weigh([0.51, 0.51], 0)).toEqual([expect.closeTo(0.5, 9), expect.closeTo(0.5, 9)]);
  expect(weigh([1.01, 0], 0)).toEqual([1, 0]);
});
