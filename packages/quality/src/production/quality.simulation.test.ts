// Seeded worlds in which the truth is known, so that the promised rates can be counted.
import { quality } from '@decisions/sdk/quality';
import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../../../tooling/kit/fake-clock';
import { calibrated, deployed } from '../../../../tooling/kit/refund-traffic';
import { sequentialPValue } from '../statistics/binomial';
import { ErrorTest } from './error-test';

const TARGET = 0.05;

const shareOf = (outcomes: boolean[]) => outcomes.filter(Boolean).length / outcomes.length;
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

test('the interval covers the truth, though doubts and mistakes are labelled first', { timeout: 180_000 }, async () => {
  const [RUNS, CALLS] = [200, 100];
  const SURE = { share: 0.7, odds: '0.95', accuracy: 0.9 };
  const UNSURE = { odds: '0.6', accuracy: 0.45 };
  const truth = SURE.share * SURE.accuracy + (1 - SURE.share) * UNSURE.accuracy;
  const random = seededRandom(1);
  // Audits are drawn with it. A spy would keep a record of every draw.
  const { random: original } = Math;
  Math.random = seededRandom(2);
  onTestFinished(() => {
    Math.random = original;
  });

  const seen = { none: [], half: [], all: [] };
  const labelsGiven = [];
  for (let run = 0; run < RUNS; run++) {
    const { client, send } = await deployed({ ...calibrated(), review: { auditRate: 0.6 } });
    const truths = new Map();
    for (let call = 0; call < CALLS; call++) {
      const kind = random() < SURE.share ? SURE : UNSURE;
      const isRight = random() < kind.accuracy;
      // Reviewers label every uncertain answer, and users report half of the other mistakes.
      const isLabelled = kind === UNSURE || (!isRight && random() < 0.5);
      const [id] = await send(1, kind.odds, isLabelled ? isRight : undefined);
      truths.set(id, isRight);
      if (isLabelled) labelsGiven.push(isRight);
    }
    const waiting = await client.reviews.pending({ limit: CALLS });
    const parts = { none: [], half: waiting.splice(0, waiting.length / 2), all: waiting };
    for (const [reviewed, items] of Object.entries(parts)) {
      for (const { decisionId } of items) await client.reviews.label(decisionId, { refund: truths.get(decisionId) });
      seen[reviewed].push((await quality(client, 'refunds')).groups[0]);
    }
  }

  expect(shareOf(labelsGiven)).toBeLessThan(truth - 0.3);
  for (const [reviewed, groups] of Object.entries(seen)) {
    const covered = shareOf(groups.map(({ interval: [low, high] }) => low <= truth && truth <= high));
    const bounded = shareOf(groups.map(({ errorBound }) => (errorBound ?? 1) >= 1 - SURE.accuracy));
    console.log(`With ${reviewed} of the audits reviewed: interval ${percent(covered)}, bound ${percent(bounded)}.`);
    expect(covered).toBeGreaterThanOrEqual(0.93);
    expect(bounded).toBeGreaterThanOrEqual(0.93);
  }
  // An interval from 0 to 1 would cover it too.
  expect(shareOf(seen.all.map(({ interval: [low, high] }) => high - low < 0.3))).toBeGreaterThan(0.95);
});

/** How many labels it takes to ring, checked after each one. Infinite if `limit` labels do not. */
function labelsToRing(errorTest: ErrorTest, error: number, limit: number, random: () => number): number {
  for (let labels = 1; labels <= limit; labels++) {
    errorTest.add(random() >= error, TARGET);
    if (errorTest.isRinging) return labels;
  }
  return Number.POSITIVE_INFINITY;
}

test('at an error exactly on target, at most 5% of runs of 2,000 labels ever alarm', () => {
  const random = seededRandom(3);
  const rang = Array.from({ length: 2000 }, () => labelsToRing(new ErrorTest(), TARGET, 2000, random) <= 2000);
  console.log(`False alarms in ${percent(shareOf(rang))} of runs.`);
  expect(shareOf(rang)).toBeLessThanOrEqual(0.05);
});

test('after 1,000 labels at 3%, a jump to 20% is caught within 150 more in 90% of runs', () => {
  const random = seededRandom(4);
  const delays = Array.from({ length: 1000 }, () => {
    const errorTest = new ErrorTest();
    const rangEarly = labelsToRing(errorTest, 0.03, 1000, random) <= 1000;
    return rangEarly ? Number.POSITIVE_INFINITY : labelsToRing(errorTest, 0.2, 1000, random);
  }).sort((a, b) => a - b);
  console.log(`Caught within ${delays[499]} labels in half of runs, and within ${delays[899]} in 90%.`);
  expect(delays[899]).toBeLessThanOrEqual(150);
});

// The two tests above take millions of labels, which is too many to send through a client.
test.each([5, 6, 7])('quality rings at the very label at which the simulated test does, with seed %i', async (seed) => {
  const [simulated, random] = [new ErrorTest(), seededRandom(seed)];
  const { client, send } = await deployed();
  const rings = async () => (await quality(client, 'refunds')).alarms.some(({ kind }) => kind === 'error');
  for (let labels = 0; labels < 1000 && !simulated.isRinging; labels++) {
    const isRight = random() >= (labels < 200 ? 0.03 : 0.2);
    simulated.add(isRight, TARGET);
    if (simulated.isRinging) expect(await rings()).toBe(false);
    await send(1, '0.95', isRight);
  }
  expect(await rings()).toBe(true);
});

test('of two equal versions, one is ever called better in at most 5% of runs, though checked after every label', () => {
  const random = seededRandom(8);
  const misled = Array.from({ length: 1000 }, () => {
    for (let pairs = 1, onlyLive = 0; pairs <= 300; pairs++) {
      onlyLive += Number(random() < 0.5);
      if (sequentialPValue(onlyLive, pairs - onlyLive) <= 0.05) return true;
    }
    return false;
  });
  console.log(`An equal version was called better in ${percent(shareOf(misled))} of runs.`);
  expect(shareOf(misled)).toBeLessThanOrEqual(0.05);
});
