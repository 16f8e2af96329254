// The stored versions that a report concerns.
import { DecisionError } from '@decisions/protocol';
import type { AnswerTotals, DecisionClient, DecisionVersion } from '@decisions/router';

type Definitions = DecisionClient['definitions'];

export type StoredVersion = Awaited<ReturnType<Definitions['get']>>;

export function findVersion(from: Definitions, name: string, version?: number): Promise<StoredVersion | undefined> {
  return from.get(name, version).catch((error: unknown) => {
    if (error instanceof DecisionError && error.code === 'decision_not_found') return undefined;
    throw error;
  });
}

export async function findShadow(
  definitions: Definitions,
  { name, from }: StoredVersion,
  ownVersions: readonly DecisionVersion[],
  totals: readonly AnswerTotals[],
): Promise<StoredVersion | undefined> {
  if (!from) {
    const listed = ownVersions.find(isShadow);
    return listed && { ...(await definitions.get(name, listed.version)), ...listed };
  }
  // A tenant cannot list the owner's versions, so its log shows which one to ask about.
  const last = totals.findLast(({ liveVersion, sharedDefinition }) => liveVersion && sharedDefinition);
  const version = last && (await findVersion(definitions, name, last.decisionVersion));
  return version?.from && isShadow(version) ? version : undefined;
}

/** Every version that has been a shadow or had one. */
export async function findCompared(
  definitions: Definitions,
  { name, from }: StoredVersion,
  totals: readonly AnswerTotals[],
): Promise<StoredVersion[]> {
  const pairs = totals.filter(
    ({ liveVersion, sharedDefinition = false }) => liveVersion && sharedDefinition === !!from,
  );
  const numbers = new Set(pairs.flatMap(({ liveVersion, decisionVersion }) => [liveVersion, decisionVersion]));
  const found = await Promise.all([...numbers].map((version) => findVersion(definitions, name, version)));
  return found.filter((each) => each !== undefined);
}

function isShadow({ shadowShare, current }: DecisionVersion): boolean {
  return shadowShare !== undefined && !current;
}
