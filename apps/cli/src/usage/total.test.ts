import fc from 'fast-check';
import { expect, test } from 'vitest';
import { usageTotal } from './total';

test('a total is the exact sum of its lines, small or large', () => {
  const amounts = fc.array(fc.integer({ min: 0, max: 2e9 }), { maxLength: 40 });
  fc.assert(
    fc.property(amounts, fc.integer({ min: 2, max: 12 }), (units, decimals) => {
      const scaled = (whole: number) => Number(`${whole}e-${decimals}`);
      const line = (amount: number) => ({
        calls: 0,
        cached: 0,
        failed: 0,
        inputTokens: 0,
        actions: amount,
        costUsd: amount,
      });
      const sum = units.reduce((total, each) => total + each, 0);
      expect(usageTotal(units.map(scaled).map(line))).toEqual(line(scaled(sum)));
    }),
    { seed: 1 },
  );
});
