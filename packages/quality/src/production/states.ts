// Tells which audits repeat one another, without holding their states.
import type { Content, ProviderQuestion } from '@decisions/protocol';
import { namedPart } from '@decisions/protocol/internal';
import type { LogRow } from '@decisions/router';
import { LRUCache } from 'lru-cache';
import { stateIdOf } from '../evaluation/repeats';
import { hashOf } from '../statistics/hash';

const MAX_STATES = 100_000;

/** Equal for repeats: of one question, or else of all. Images are not logged, so only the cache can tell their repeats. */
export function loggedStateIdOf({ sample, cachedFrom, decisionId }: LogRow, question?: string): number {
  if (!sample || sample.images) return hashOf(cachedFrom ?? decisionId);
  if (!sample.readsNamedPart) return stateIdOf(sample.state);
  const asked = question === undefined ? Object.values(sample.questions) : [sample.questions[question]];
  return stateIdOf(asked.map((each) => namedPart(sample.state as Content, each as ProviderQuestion)));
}

/** A value for each state, in bounded memory. It forgets a state only after very many others, so never a common one. */
export function recentStates<Value extends {}>(): LRUCache<number, Value> {
  return new LRUCache({ maxSize: MAX_STATES, sizeCalculation: () => 1 });
}
