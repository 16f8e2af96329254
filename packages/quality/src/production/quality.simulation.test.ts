// Seeded worlds in which the truth is known, so that the promised rates can be counted.
import { quality } from '@decisions/sdk/quality';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../tooling/kit/fake-clock';
import { calibrated, deployed, seedDraws } from '../../../../tooling/kit/refund-traffic';
import { sequentialPValue } from '../statistics/binomial';
import { weightedPValue } from '../statistics/weighted';
import { ErrorTest } from './error-test';
import { ErrorWatch } from './error-watch';
import { AuditTally } from './figures';
import { Outcomes } from './outcomes';

const TARGET = 0.05;

const shareOf = (outcomes: boolean[]) => outcomes.filter(Boolean).length / outcomes.length;
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

test('the interval covers the truth, though doubts and mistakes are labelled first', { timeout: 180_000 }, async () => {
  const [RUNS, CALLS] = [200, 100];
  const SURE = { share: 0.7, odds: '0.95', accuracy: 0.9 };
  const UNSURE = { odds: '0.6', accuracy: 0.45 };
  const truth = SURE.share * SURE.accuracy + (1 - SURE.share) * UNSURE.accuracy;
  const random = seededRandom(1);
  seedDraws(2);

  const seen = { none: [], half: [], all: [] };
  const labelsGiven = [];
  for (let run = 0; run < RUNS; run++) {
    const { client, sendNew: send } = await deployed({ ...calibrated(), review: { auditRate: 0.6 } });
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
  const { client, sendNew: send } = await deployed();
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

test('figures are unbiased through a prune, a change of rate and cached repeats', { timeout: 180_000 }, async () => {
  const RUNS = 100;
  const random = seededRandom(9);
  seedDraws(10);
  const PHASES = [
    { at: '2030-01-01', calls: 40, auditRate: 0.5, accuracy: 0.3, sure: 0.4 },
    { at: '2030-01-03', calls: 60, auditRate: 0.9, accuracy: 0.95, sure: 0.8 },
    { at: '2030-01-04', calls: 140, auditRate: 0.2, accuracy: 0.6, sure: 0.8 },
  ];
  // Of the two phases that are not pruned. Unweighted, the audits would give 83%.
  const truth = { accuracy: 0.3 * 0.95 + 0.7 * 0.6, coverage: 0.8 };
  const groups = [];
  for (let run = 0; run < RUNS; run++) {
    const { client, send } = await deployed();
    for (const { at, calls, auditRate, accuracy, sure } of PHASES) {
      const options = { at, review: { auditRate }, cache: { ttlSeconds: 60 } };
      for (let sent = 0; sent < calls; ) {
        const copies = Math.min(random() < 0.1 ? 6 : 1, calls - sent);
        const [isSure, isRight] = [random() < sure, random() < accuracy];
        // In the first phase, reviewers label only the uncertain answers.
        const label = at === PHASES[0].at && isSure ? undefined : isRight;
        await send(copies, `${isSure ? 0.95 : 0.6} ${at} ${sent}`, label, options);
        sent += copies;
      }
    }
    await client.logs.prune({ until: new Date('2030-01-02') });
    groups.push((await quality(client, 'refunds')).groups[0]);
  }
  const meanOf = (field: string) => groups.reduce((sum, group) => sum + group[field], 0) / RUNS;
  const covered = shareOf(groups.map(({ interval: [low, high] }) => low <= truth.accuracy && truth.accuracy <= high));
  const bounded = shareOf(groups.map(({ errorBound }) => errorBound >= 1 - truth.accuracy));
  console.log(
    `Accuracy ${percent(meanOf('accuracy'))}, coverage ${percent(meanOf('coverage'))}, interval ${percent(covered)}, bound ${percent(bounded)}.`,
  );
  expect(Math.abs(meanOf('accuracy') - truth.accuracy)).toBeLessThan(0.02);
  expect(Math.abs(meanOf('coverage') - truth.coverage)).toBeLessThan(0.015);
  expect(Math.min(covered, bounded)).toBeGreaterThanOrEqual(0.93);
  expect(groups.reduce((sum, { interval: [low, high] }) => sum + high - low, 0) / RUNS).toBeLessThan(0.4);
});

test.each([
  { share: 0.8, rate: 0.1, error: 0.4 },
  { share: 0.1, rate: 0.02, error: 0.5 },
  { share: 0.5, rate: 0.02, error: 0.1 },
])('intervals cover when the mistakes lie among calls that are seldom audited: %o', ({ share, rate, error }) => {
  const random = seededRandom(11);
  const truth = share * error + (1 - share) * 0.01;
  const runs = Array.from({ length: 400 }, () => {
    const tally = new AuditTally();
    for (let state = 0; state < 2000; state++) {
      const [chance, wrong] = random() < share ? [rate, error] : [0.5, 0.01];
      if (random() < chance) tally.add(random() < wrong ? 'wrong' : 'right', true, { chance, state });
    }
    return tally.figures({ calls: 2000, kept: 2000, refused: 0 });
  });
  const covered = shareOf(runs.map(({ interval: [low, high] }) => low <= 1 - truth && 1 - truth <= high));
  const bounded = shareOf(runs.map(({ errorBound }) => errorBound >= truth));
  console.log(`With a rate of ${rate} on ${share} of calls: interval ${percent(covered)}, bound ${percent(bounded)}.`);
  expect(Math.min(covered, bounded)).toBeGreaterThanOrEqual(0.94);
});

test.each([
  ['the rate falls', (call: number) => (call < 1000 ? [0.9, TARGET] : [0.2, TARGET])],
  ['worse callers are audited more', (call: number) => (call % 2 ? [0.9, 0.09] : [0.1, 0.01])],
])('on target and with repeats, at most 1 run in 20 ever alarms when %s', (when, callerOf) => {
  const random = seededRandom(12);
  const rang = Array.from({ length: 500 }, () => {
    const watch = new ErrorWatch(undefined, TARGET);
    for (let state = 0; state < 3000 && !watch.raisedAt; state++) {
      const [chance, error] = callerOf(state);
      const answer = { row: { at: 'now' }, kept: true, verdict: true, label: random() >= error };
      for (let copies = random() < 0.05 ? 10 : 1; copies > 0; copies--)
        if (random() < chance) watch.add(answer, { chance, state });
    }
    return watch.raisedAt !== undefined;
  });
  console.log(`When ${when}, false alarms in ${percent(shareOf(rang))} of runs.`);
  expect(shareOf(rang)).toBeLessThanOrEqual(0.05);
});

test('a shadow that is as good overall is seldom called better, though it wins where audits are common', () => {
  const random = seededRandom(13);
  const misled = Array.from({ length: 500 }, () => {
    const pairs = new Outcomes();
    for (let state = 0; state < 600; state++) {
      const [chance, wins] = random() < 0.5 ? [0.9, 0.65] : [0.1, 0.35];
      if (random() >= chance) continue;
      pairs.add(random() < wins ? 'right' : 'wrong', { chance, state });
      const { right, wrong } = pairs.everyCall;
      if (Math.min(weightedPValue(right, wrong), weightedPValue(wrong, right)) <= 0.05) return true;
    }
    return false;
  });
  console.log(`Under two rates, an equal version was called better in ${percent(shareOf(misled))} of runs.`);
  expect(shareOf(misled)).toBeLessThanOrEqual(0.05);
});
