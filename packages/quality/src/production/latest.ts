// What is live now, which is all that alarms concern.
import type { DecisionClient } from '@decisions/router';
import { answersOf, type LoggedAnswer, memberOf } from './answer';
import type { Group, Groups } from './group';
import type { Period } from './period';

export const LATEST_CALLS = 1000;

export type StoredVersion = Awaited<ReturnType<DecisionClient['definitions']['get']>>;

/** One live question, whoever answers it. */
export interface LiveQuestion {
  /** Those of the same version or wording, live or not. */
  readonly groups: readonly Group[];
  /** Newest first, and never empty. */
  readonly latest: readonly (LoggedAnswer & { readonly group: Group })[];
}

/** Reads the latest calls of the current version and of a handle that is still in use, and gives each group its share. */
export async function readLatest(
  logs: DecisionClient['logs'],
  period: Period,
  groups: Groups,
  current: StoredVersion | undefined,
): Promise<LiveQuestion[]> {
  const candidates = groups.all().filter((group) => mayBeLive(group, current));
  if (!candidates[0]) return [];
  // After a rollback, the current version's latest calls lie behind those of the version that it replaced.
  const until = new Date(candidates[0].lastAtMs + 1);
  const { rows } = await logs.list({ ...period, until, purpose: 'live', error: false, limit: LATEST_CALLS });
  const handle = rows.find(({ decisionVersion, answers }) => decisionVersion === undefined && answers);

  const byQuestion = new Map<string, { groups: Group[]; latest: (LoggedAnswer & { group: Group })[] }>();
  for (const answer of rows.flatMap(answersOf)) {
    const group = groups.of(answer);
    if (!group || !candidates.includes(group)) continue;
    if (group.topic.version === null && answer.wording !== memberOf(handle?.wording, answer.question)) continue;
    const key = questionKeyOf(group);
    const live = byQuestion.get(key) ?? {
      groups: candidates.filter((each) => questionKeyOf(each) === key),
      latest: [],
    };
    byQuestion.set(key, live);
    live.latest.push({ ...answer, group });
    group.latest.push(answer);
  }
  return [...byQuestion.values()];
}

function mayBeLive({ topic: { version }, shared, lastAtMs }: Group, current: StoredVersion | undefined): boolean {
  if (version === null) return !current || lastAtMs > Date.parse(current.pushedAt);
  return version === current?.version && shared === (current.from !== undefined);
}

function questionKeyOf({ topic, wording }: Group): string {
  return JSON.stringify([topic.question, topic.version ?? wording]);
}
