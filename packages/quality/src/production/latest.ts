// The latest answers of what is in use, which the `model` and `coverage` alarms read.
import { groupBy } from '@decisions/protocol/internal';
import type { AnswerTotals, DecisionClient, LogRow, Threshold } from '@decisions/router';
import { DAY_MS } from '@decisions/router/internal';
import { answersOf, isSameThreshold, type LoggedAnswer, memberOf, thresholdKeyOf } from './answer';
import { originOf } from './draw';
import { type Group, groupOf } from './group';
import type { InUse, Use } from './in-use';
import type { Period } from './period';

export const LATEST_CALLS = 1000;
/** Of the versions whose calls carry over, only this many are read. */
const MAX_VERSIONS = 5;

/** One wording of a question, of the current version or of a handle, whoever answers it. */
export interface LiveQuestion {
  /** Newest first, and never empty. */
  readonly latest: LiveAnswer[];
  readonly totals: readonly AnswerTotals[];
  /** False for a handle's wording that is not that of its last call. */
  readonly isNewest: boolean;
}

/** `group` is the one in use that it is evidence for. */
export type LiveAnswer = LoggedAnswer & { readonly group: Group };

/** The groups that gave the latest answers, each with its own. */
export function latestByGroup({ latest }: LiveQuestion): [Group, LiveAnswer[]][] {
  return [...groupBy(latest, ({ group }) => group)];
}

export async function readLatest(
  logs: DecisionClient['logs'],
  whole: Period,
  groups: ReadonlyMap<string, Group>,
  inUse: InUse,
): Promise<LiveQuestion[]> {
  const useOf = usesByGroup(inUse);
  const keyOf = new Map<AnswerTotals, string>();
  for (const group of inUse.groups) {
    for (const each of group.totals) {
      const use = useOf(group, each.threshold);
      if (use) keyOf.set(each, questionKeyOf(use));
    }
  }
  const totalsByKey = groupBy(keyOf.keys(), (each) => keyOf.get(each));
  const sources = groupBy(keyOf.keys(), originOf);
  const pages = [...sources.values()].slice(0, MAX_VERSIONS).map((totals) => readCalls(logs, whole, totals));
  const rows = (await Promise.all(pages)).flat().sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  const lastHandle = rows.find(({ decisionVersion, answers }) => decisionVersion === undefined && answers);

  const byKey = new Map<string, LiveQuestion>();
  for (const answer of rows.flatMap(answersOf)) {
    const own = groupOf(answer, groups);
    const use = own && useOf(own, answer.threshold);
    if (!use) continue;
    const isNewest = use.isStored || answer.wording === memberOf(lastHandle?.wording, answer.question);
    // A draft that was never calibrated in its own words is watched only until the next call in other words.
    if (!isNewest && (answer.threshold?.maxError === undefined || answer.threshold.lapsed === 'wording')) continue;
    const key = questionKeyOf(use);
    const live = byKey.get(key) ?? { latest: [], totals: totalsByKey.get(key) ?? [], isNewest };
    byKey.set(key, live);
    if (live.latest.length < LATEST_CALLS) live.latest.push({ ...answer, group: use.group });
  }
  return [...byKey.values()];
}

/** A running group keeps its own answers. Those of any other carry over only under the very same calibration. */
function usesByGroup(inUse: InUse): (group: Group, threshold: Threshold | undefined) => Use | undefined {
  const running = inUse.uses.filter(({ group, isStored }) => !isStored || inUse.isCurrent(group));
  const byGroup = new Map(running.map((use) => [use.group, use]));
  return (group, threshold) =>
    byGroup.get(group) ??
    inUse
      .usesOf(group, threshold)
      .find(
        ({ isStored, thresholds }) => isStored && isSameThreshold(thresholds.get(thresholdKeyOf(threshold)), threshold),
      );
}

/** The latest calls of one version, or of handles, so that no other version's batch can push them out. */
async function readCalls(
  logs: DecisionClient['logs'],
  whole: Period,
  totals: readonly AnswerTotals[],
): Promise<LogRow[]> {
  const newestFirst = [...totals].sort((a, b) => b.lastAtMs - a.lastAtMs);
  const newest = newestFirst[0] as AnswerTotals;
  // Without a start, a version with few calls would be looked for through the whole log.
  const startMs = Math.max((newestFirst.at(-1) as AnswerTotals).day * DAY_MS, whole.since?.getTime() ?? 0);
  const { rows } = await logs.list({
    ...whole,
    since: new Date(startMs),
    until: new Date(newest.lastAtMs + 1),
    decisionVersion: newest.decisionVersion,
    purpose: 'live',
    error: false,
    limit: LATEST_CALLS,
  });
  return rows.filter((row) => originOf(row) === originOf(newest));
}

function questionKeyOf({ group: { topic, last }, isStored }: Use): string {
  return JSON.stringify([topic.question, isStored || last.wording]);
}
