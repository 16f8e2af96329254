import { DecisionError } from '@decisions/protocol';
import { nameSchema, parseInput } from '@decisions/protocol/internal';
import type { DecisionClient } from '@decisions/router';
import { alarmsOf, FAILURE_WINDOW, STALE_AFTER_MS } from './alarms';
import { answersOf, isLiveAudit, type LoggedAnswer } from './answer';
import { Counted, type FigureName } from './counted';
import { drawFor, drawsOf } from './draw';
import { addUp } from './figures';
import { GateTally } from './gate';
import { readSpreads } from './gate-spread';
import { byGroup, Group, groupOf, type Standing } from './group';
import { InUse } from './in-use';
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
import { standingsOf } from './standing';
import { unitFor } from './timeline';
import { findCompared, findShadow, findVersion } from './versions';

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
  const unit = unitFor(shownTotals);
  const groups = new Map(byGroup(totals).map(([key, own]) => [key, new Group(own, unit)]));
  const inUse = new InUse([...groups.values()], current);
  const questions = await readLatest(logs, whole, groups, inUse);
  const shadow = current && (await findShadow(definitions, current, ownVersions, totals));
  const trial = shadow && new ShadowTrial(shadow, current, await findCompared(definitions, current, totals), counted);

  const draws = drawsOf(totals);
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
      const own = groupOf(answer, groups);
      if (own && answer.taught && isShown) own.taught++;
      if (!own || answer.taught) continue;
      const drawn = drawFor(answer, draw);
      inUse.watchOf(own, answer.threshold)?.add(answer, drawn);
      if (!isShown) continue;
      for (const group of new Set([own, ...inUse.usesOf(own, answer.threshold).map((use) => use.group)])) {
        group.addAudit(answer, drawn, group !== own);
        if (answer.label !== undefined) counted.addAudit('audits', row.decisionId, group.key);
      }
    }
    const waits = (answer: LoggedAnswer): boolean =>
      answer.label === undefined && !answer.unlabellable && !answer.taught && inUse.asks(answer);
    if (atMs < staleBeforeMs && answers.some(waits))
      stale = { audits: (stale?.audits ?? 0) + 1, oldestAt: stale?.oldestAt ?? row.at };
  }

  const { watches } = inUse;
  const calibration = current?.definition.calibration ?? [];
  const standings = standingsOf(questions, inUse.groups);
  const ringing = new Set<Group>(watches.filter(({ raisedAt }) => raisedAt).map(({ group }) => group));
  const groupReports = byGroup(shownTotals).flatMap(([key, own]) => {
    const group = groups.get(key);
    if (!group) return [];
    counted.addTotals('answers', (each) => group.holds(each), key);
    return group.report(own, standings.get(group) as Standing, ringing.has(group));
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
    alarms: alarmsOf({ watches, questions, latestCalls, stale, calibration }),
    gate: gate && { ...gate, risks: await readSpreads(logs, shown) },
    groups: groupReports,
    shadow: (await trial?.report(logs, shown, shownTotals)) ?? null,
  };
}

async function checkWasCalled(logs: DecisionClient['logs'], decisionName: string): Promise<void> {
  const { rows } = await logs.list({ decisionName, limit: 1 });
  if (rows.length > 0) return;
  const message = `No decision named "${decisionName}" is stored or in the log. Check the name, the store, the org and the agent.`;
  throw new DecisionError('decision_not_found', message);
}
