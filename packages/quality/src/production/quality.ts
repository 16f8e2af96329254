import { DecisionError } from '@decisions/protocol';
import { nameSchema, parseInput } from '@decisions/protocol/internal';
import type { AnswerTotals, DecisionClient, DecisionVersion } from '@decisions/router';
import { alarmsOf } from './alarms';
import { answersOf, isLiveAudit } from './answer';
import { Groups } from './group';
import { readLatest, type StoredVersion } from './latest';
import { type LogReader, periodOf, type QualityOptions } from './period';
import type { QualityReport } from './report';
import { ShadowTrial } from './shadow';

/**
 * How often a named decision is right in production, whether anything has drifted, and how its shadow compares.
 * It reads the agent's log and stored definitions, and asks no provider. Only the labels of audits count.
 */
export async function quality(client: LogReader, name: string, options: QualityOptions = {}): Promise<QualityReport> {
  const { logs, reviews, definitions } = client;
  const period = periodOf(parseInput(nameSchema, name, ['name']), options);
  const [totals, current, ownVersions] = await Promise.all([
    logs.answers(period),
    findVersion(definitions, name),
    definitions.list().then((all) => all.filter((each) => each.name === name)),
  ]);
  if (totals.length === 0 && !current && ownVersions.length === 0) await checkWasCalled(logs, name);

  const groups = new Groups(totals);
  const liveQuestions = await readLatest(logs, period, groups, current);
  const shadow = current?.from
    ? await findSharedShadow(definitions, name, totals)
    : await findOwnShadow(definitions, ownVersions);
  const trial = current && shadow && new ShadowTrial(shadow, current);
  for await (const row of reviews.rows('audits', period)) {
    if (isLiveAudit(row)) for (const answer of answersOf(row)) groups.of(answer)?.addAudit(answer);
    trial?.addAudit(row);
  }
  return {
    name,
    version: current?.version ?? null,
    alarms: alarmsOf(liveQuestions, current?.definition.calibration ?? []),
    groups: groups.all().map((group) => group.report()),
    shadow: (await trial?.report(logs, period, totals)) ?? null,
  };
}

async function findVersion(
  definitions: DecisionClient['definitions'],
  name: string,
  version?: number,
): Promise<StoredVersion | undefined> {
  try {
    return await definitions.get(name, version);
  } catch (error) {
    if (error instanceof DecisionError && error.code === 'decision_not_found') return undefined;
    throw error;
  }
}

async function checkWasCalled(logs: DecisionClient['logs'], decisionName: string): Promise<void> {
  const { rows } = await logs.list({ decisionName, limit: 1 });
  if (rows.length > 0) return;
  const message = `No decision named "${decisionName}" is stored or in the log. Check the name, the store, the org and the agent.`;
  throw new DecisionError('decision_not_found', message);
}

async function findOwnShadow(
  definitions: DecisionClient['definitions'],
  versions: readonly DecisionVersion[],
): Promise<StoredVersion | undefined> {
  const listed = versions.find(isShadow);
  return listed && { ...(await definitions.get(listed.name, listed.version)), ...listed };
}

/** A tenant cannot list the owner's versions, so its log shows which one to ask about. */
async function findSharedShadow(
  definitions: DecisionClient['definitions'],
  name: string,
  totals: readonly AnswerTotals[],
): Promise<StoredVersion | undefined> {
  const last = totals.filter(({ liveVersion, sharedDefinition }) => liveVersion && sharedDefinition).at(-1);
  const version = last && (await findVersion(definitions, name, last.decisionVersion));
  return version?.from && isShadow(version) ? version : undefined;
}

function isShadow({ shadowShare, current }: DecisionVersion): boolean {
  return shadowShare !== undefined && !current;
}
