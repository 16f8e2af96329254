// Which of the groups that answered a question lately is the one that answers it now.
import type { Group, Standing } from './group';
import { type LiveQuestion, latestByGroup } from './latest';

const RECENT_ANSWERS = 100;
const RARE_BELOW = 0.05;
/** A group is replaced once others have given this many answers that, at its former share, would have been its own. */
const MISSED_ANSWERS = 10;

export function standingsOf(questions: readonly LiveQuestion[], all: readonly Group[]): Map<Group, Standing> {
  const standings = new Map<Group, Standing>();
  for (const live of questions.filter(({ isNewest }) => isNewest)) {
    const { latest } = live;
    const recent = latest.slice(0, RECENT_ANSWERS);
    for (const [group, own] of latestByGroup(live)) {
      const recentShare = recent.filter((answer) => answer.group === group).length / recent.length;
      const lastAt = latest.findIndex((answer) => answer.group === group);
      // A fallback replaces nothing, and is not replaced when the usual provider comes back.
      const answersSince = latest.slice(0, lastAt).filter(({ row }) => !row.fallback).length;
      const formerShare = own.filter(({ row }) => !row.fallback).length / (latest.length - lastAt);
      const isReplaced = answersSince * formerShare >= MISSED_ANSWERS;
      const standing = isReplaced ? 'replaced' : recentShare < RARE_BELOW ? 'rare' : 'current';
      standings.set(group, { standing, recentShare });
    }
  }
  const current = [...standings].filter(([, { standing }]) => standing === 'current').map(([{ topic }]) => topic);
  for (const group of all.filter((each) => !standings.has(each))) {
    const { question, provider } = group.topic;
    const isReplaced = current.some((topic) => topic.question === question && topic.provider === provider);
    standings.set(group, { standing: isReplaced ? 'replaced' : 'earlier', recentShare: 0 });
  }
  return standings;
}
