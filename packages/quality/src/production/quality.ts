import { DecisionError } from '@decisions/protocol';
import { nameSchema, parseInput } from '@decisions/protocol/internal';
import type { AnswerTotals, DecisionClient, DecisionVersion } from '@decisions/router';
import { alarmsOf, FAILURE_WINDOW, STALE_AFTER_MS } from './alarms';
import { answersOf, isLiveAudit, type LoggedAnswer } from './answer';
import { Breakdown, unitFor } from './breakdown';
import { Counted, type FigureName } from './counted';
import { drawsOf } from './draw';
import { addUp } from './figures';
import { GateTally } from './gate';
import { readSpreads } from './gate-spread';
import { type Group, Groups } from './group';
import { InUse, type StoredVersion } from './in-use';
import { readLatest } from './latest';
import {
  isIn,
  type LogReader,
  type Period,
  periodOf,
  type QualityOptions,
  readWhole,
  totalsIn,
  wholePartOf,
} from './period';
import type { QualityReport } from './report';
import { ShadowTrial } from './shadow';
import { type Standing, standingsOf } from './standing';

/**
 * How often a named decision is right in production, whether anything has drifted, and how its shadow compares.
 * It reads the agent's log and stored definitions, and asks no provider. Only the labels of audits count.
 */
export async function quality(client: LogReader, name: string, options: QualityOptions = {}): Promise<QualityReport> {
  const asked = periodOf(parseInput(nameSchema, name, ['name']), options);
  return readWhole(client.logs, name, (completeSince) => reportOn(client, asked, completeSince, new Counted()));
}

/** The calls that one figure of that report counted. */
export async function countedIn(
  client: LogReader,
  name: string,
  options: QualityOptions,
  figure: FigureName,
  of?: string,
): Promise<Counted> {
  const asked = periodOf(parseInput(nameSchema, name, ['name']), options);
  const counted = new Counted(figure, of);
  await reportOn(client, asked, await client.logs.completeSince({ decisionName: name }), counted);
  return counted;
}

/** Alarms come from all of the log that is complete, and figures from the part of that which was asked for. */
async function reportOn(
  client: LogReader,
  asked: Period,
  completeSince: Date | undefined,
  counted: Counted,
): Promise<QualityReport> {
  const { logs, reviews, definitions } = client;
  const { decisionName: name } = asked;
  const whole = { decisionName: name, since: completeSince };
  const { part: shown, isShortened } = wholePartOf(asked, completeSince);
  const [totals, current, ownVersions, { rows: latestCalls }] = await Promise.all([
    logs.answers({ ...whole, withErased: true, withGate: true }),
    findVersion(definitions, name),
    definitions.list().then((all) => all.filter((each) => each.name === name)),
    logs.list({ ...whole, purpose: 'live', limit: FAILURE_WINDOW }),
  ]);
  if (totals.length === 0 && !current && ownVersions.length === 0 && !completeSince) await checkWasCalled(logs, name);

  const shownTotals = await totalsIn(logs, shown, whole, totals);
  const groups = new Groups(totals);
  const inUse = new InUse(groups.all(), current);
  const questions = await readLatest(logs, whole, groups, inUse);
  const shadow = current?.from
    ? await findSharedShadow(definitions, name, totals)
    : await findOwnShadow(definitions, ownVersions);
  const trial =
    current && shadow && new ShadowTrial(shadow, current, await findCompared(definitions, current, totals), counted);

  const draws = drawsOf(totals);
  const unit = unitFor(shownTotals);
  const breakdowns = new Map(inUse.groups.map((group) => [group, new Breakdown(group, unit)]));
  const gateTally = new GateTally(counted);
  const staleBeforeMs = Date.now() - STALE_AFTER_MS;
  let stale: { audits: number; oldestAt: string } | undefined;
  for await (const row of reviews.rows('audits', whole)) {
    const atMs = Date.parse(row.at);
    const isShown = isIn(shown, atMs);
    if (!isLiveAudit(row)) {
      if (isShown) trial?.addShadow(row);
      continue;
    }
    const draw = draws(row);
    if (isShown) {
      trial?.addLive(row, draw);
      gateTally.addAudit(row, draw);
    }
    const answers = answersOf(row).filter(({ verdict }) => verdict !== undefined);
    for (const answer of answers) {
      const own = groups.of(answer);
      if (own && answer.taught && isShown) own.taught++;
      if (!own || answer.taught) continue;
      inUse.watchOf(own, answer.threshold)?.add(answer, draw);
      if (!isShown) continue;
      for (const group of new Set([own, ...inUse.usesOf(own, answer.threshold).map((use) => use.group)])) {
        group.addAudit(answer, draw, group !== own);
        breakdowns.get(group)?.addAudit(answer, draw, group !== own);
        if (answer.label !== undefined) counted.addAudit('audits', row.decisionId, group.key);
      }
    }
    const waits = (answer: LoggedAnswer): boolean =>
      answer.label === undefined && !answer.unlabellable && !answer.taught && inUse.asks(answer);
    if (atMs < staleBeforeMs && answers.some(waits))
      stale = { audits: (stale?.audits ?? 0) + 1, oldestAt: stale?.oldestAt ?? row.at };
  }

  const { watches } = inUse;
  const alarms = alarmsOf({
    watches,
    questions,
    latestCalls,
    stale,
    calibration: current?.definition.calibration ?? [],
  });
  const standings = standingsOf(questions, inUse.groups);
  const ringing = new Set<Group>(watches.filter(({ raisedAt }) => raisedAt).map(({ group }) => group));
  const groupReports = groups.within(shownTotals).map(([group, own]) => {
    const [place, breakdown] = [standings.get(group) as Standing, breakdowns.get(group) as Breakdown];
    const report = group.report(own, ['current', 'rare'].includes(place.standing) || ringing.has(group));
    counted.addTotals('answers', (each) => group.holds(each), group.key);
    return { ...report, ...place, history: breakdown.history(own, report.days), labels: breakdown.labels() };
  });
  const isGate = current?.definition.cutOffs !== undefined || totals.some(({ gate }) => gate && gate !== 'invalid');
  const gate = gateTally.report(shownTotals, isGate);
  return {
    name,
    version: current?.version ?? null,
    period: {
      since: shown.since?.toISOString() ?? null,
      until: shown.until?.toISOString() ?? null,
      shortened: isShortened ? 'rows_removed' : null,
    },
    erased: addUp(shownTotals.filter(({ erased }) => erased)).calls,
    alarms,
    gate: gate && { ...gate, risks: await readSpreads(logs, shown) },
    groups: groupReports,
    shadow: (await trial?.report(logs, shown, shownTotals)) ?? null,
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

/** Every version that has been a shadow or had one. */
async function findCompared(
  definitions: DecisionClient['definitions'],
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
