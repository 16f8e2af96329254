import { createCipheriv } from 'node:crypto';
import { expect, test } from 'vitest';
import { curveOf, pickThreshold } from './threshold';

const MAX_ERROR = 0.05;
const RUNS = 1000;
const LABELS = 1000;
const STEPS = Array.from({ length: 101 }, (_, step) => step / 100);

/** Models in which the chance of each confidence, and of a mistake at it, is known exactly. */
const WORLDS = {
  'mostly sure, and errors rise as confidence falls': {
    weight: (c) => 0.1 + 8 * c ** 8,
    error: (c) => 0.7 * (1 - c) ** 1.5 + 0.005,
    keeps: 0.8,
  },
  'evenly spread': { weight: () => 1, error: (c) => 0.4 * (1 - c) ** 3, keeps: 0.7 },
  'always a little too often wrong': { weight: () => 1, error: () => 0.052, keeps: 0 },
  'worst when surest': { weight: () => 1, error: (c) => 0.03 + 0.1 * c ** 3, keeps: 0 },
};

test.each(Object.entries(WORLDS))('1,000 calibrations where the model is %s', (_, { weight, error, keeps }) => {
  const mass = (from: number, times = (_c: number) => 1) =>
    STEPS.filter((c) => c >= from).reduce((total, c) => total + weight(c) * times(c), 0);
  const truth = new Map(
    STEPS.map((from) => [from, { coverage: mass(from) / mass(0), error: mass(from, error) / mass(from) }]),
  );
  const best = Math.max(
    0,
    ...[...truth.values()].filter((each) => each.error <= MAX_ERROR).map(({ coverage }) => coverage),
  );

  const random = createCipheriv('aes-128-ctr', Buffer.alloc(16, 'seed'), Buffer.alloc(16));
  const picks = Array.from({ length: RUNS }, () => {
    const bytes = random.update(Buffer.alloc(8 * LABELS));
    const draws = Array.from({ length: 2 * LABELS }, (_, at) => bytes.readUInt32LE(4 * at) / 2 ** 32);
    const answers = Array.from({ length: LABELS }, (_, at) => {
      const certainty = STEPS.findLast((c) => truth.get(c).coverage > draws[at]);
      return { certainty, right: draws[LABELS + at] >= error(certainty) };
    });
    return truth.get(pickThreshold(curveOf(answers), MAX_ERROR)?.threshold) ?? { coverage: 0, error: 0 };
  });

  const broken = picks.filter((pick) => pick.error > MAX_ERROR).length / RUNS;
  const kept = best && picks.reduce((total, { coverage }) => total + coverage, 0) / RUNS / best;
  console.log(
    `Over the target in ${(broken * 100).toFixed(1)}% of runs; keeps ${(kept * 100).toFixed(0)}% of the best possible.`,
  );
  expect(broken).toBeLessThanOrEqual(0.05);
  expect(kept).toBeGreaterThanOrEqual(keeps);
});
