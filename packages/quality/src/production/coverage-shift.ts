// Whether the share of answers that are kept has moved far, and beyond chance. It needs no labels.
import type { AnswerTotals, Calibration } from '@decisions/router';
import { haveSameAnswerer } from '../calibration/finding';
import { fewestLabels } from '../statistics/threshold';
import { isSameThreshold, type LoggedAnswer } from './answer';
import { addUp } from './figures';
import type { Group } from './group';
import { type LiveAnswer, type LiveQuestion, latestByGroup } from './latest';
import type { QualityTopic } from './report';

/** How many of the latest answers are tried. The long window sees small moves, and the short one sees large ones soon. */
const WINDOWS: readonly number[] = [250, 50];
const SMALLEST_MOVE = 0.15;
/** Of the likelihood-ratio statistic. Chance reaches it about once in 100,000 tries. */
const LEAST_EVIDENCE = 20;
const EARLIER_DAYS = 7;
const FEWEST_EARLIER_CALLS = 1000;

interface Sample {
  readonly calls: number;
  readonly kept: number;
  /** How many of the calls are not repeats of a cached answer. Absent if that is not known. */
  readonly distinct?: number;
}

export interface CoverageShift {
  readonly topic: QualityTopic;
  readonly calls: number;
  readonly coverage: number;
  readonly expected: number;
  readonly against: 'calibration' | 'earlier';
}

export function coverageShiftOf(live: LiveQuestion, calibration: readonly Calibration[]): CoverageShift | undefined {
  const shifts = latestByGroup(live).map(([group, own]) => fromCalibration(group, own, calibration));
  return shifts.find(Boolean) ?? fromEarlier(live);
}

function fromCalibration(
  { topic }: Group,
  latest: readonly LoggedAnswer[],
  calibration: readonly Calibration[],
): CoverageShift | undefined {
  const threshold = latest[0]?.threshold;
  if (threshold?.coverage === undefined || threshold.maxError === undefined) return undefined;
  const saved = calibration.find((entry) => haveSameAnswerer(entry, topic));
  // The calibration's coverage comes from a sample too. A handle's row does not say how large, so take the least.
  const calls = (topic.version !== null && saved?.labels) || fewestLabels(threshold.maxError);
  const answers = latest.filter((each) => each.verdict !== undefined && isSameThreshold(each.threshold, threshold));
  const expected = { calls, kept: calls * threshold.coverage };
  const moves = WINDOWS.map((size) => moveBetween(expected, sampleOf(answers.slice(0, size))));
  const move = moves.find(Boolean);
  return move && { ...move, topic, expected: threshold.coverage, against: 'calibration' };
}

function fromEarlier({ totals, latest }: LiveQuestion): CoverageShift | undefined {
  const { group, threshold } = latest[0] as LiveAnswer;
  const isAsNow = (each: LoggedAnswer | AnswerTotals): boolean => isSameThreshold(each.threshold, threshold);
  // A handle that was given a new threshold moved its coverage on purpose, so what came before is no guide.
  const wasRetuned = group.topic.version === null && !threshold?.lapsed && !group.totals.every(isAsNow);
  const answers = wasRetuned ? latest.filter((each) => each.group === group && isAsNow(each)) : latest;
  const all = addUp(lastWeekOf(wasRetuned ? group.totals.filter(isAsNow) : totals));
  const moves = WINDOWS.map((size) => {
    const now = sampleOf(answers.slice(0, Math.min(size, Math.floor(all.calls / 2))));
    return moveBetween({ calls: all.calls - now.calls, kept: all.kept - now.kept }, now);
  });
  const move = moves.find(Boolean);
  return move && { ...move, topic: group.topic, against: 'earlier' };
}

/** The last seven days that had calls, and more if those are few. So a lasting move becomes the norm in about a week. */
function lastWeekOf(totals: readonly AnswerTotals[]): AnswerTotals[] {
  const days = new Set<number>();
  let calls = 0;
  return [...totals]
    .sort((a, b) => b.day - a.day)
    .filter((each) => {
      if (days.size < EARLIER_DAYS || calls < FEWEST_EARLIER_CALLS) days.add(each.day);
      calls += each.calls;
      return days.has(each.day);
    });
}

function sampleOf(answers: readonly LoggedAnswer[]): Sample {
  const distinct = new Set(answers.map(({ row }) => row.cachedFrom ?? row.decisionId)).size;
  return { calls: answers.length, kept: answers.filter(({ kept }) => kept).length, distinct };
}

function moveBetween(before: Sample, now: Sample): Pick<CoverageShift, 'calls' | 'coverage' | 'expected'> | undefined {
  if (before.calls === 0 || now.calls === 0) return undefined;
  const [expected, coverage] = [before.kept / before.calls, now.kept / now.calls];
  const { distinct: calls = now.calls } = now;
  const once = { calls, kept: calls * coverage };
  const together = { calls: before.calls + once.calls, kept: before.kept + once.kept };
  const evidence = 2 * (logLikelihood(before) + logLikelihood(once) - logLikelihood(together));
  const hasMoved = Math.abs(coverage - expected) >= SMALLEST_MOVE && evidence >= LEAST_EVIDENCE;
  return hasMoved ? { calls: now.calls, coverage, expected } : undefined;
}

function logLikelihood({ calls, kept }: Sample): number {
  const term = (count: number): number => (count > 0 ? count * Math.log(count / calls) : 0);
  return term(kept) + term(calls - kept);
}
