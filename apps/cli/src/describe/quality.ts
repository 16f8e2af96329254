import type { Threshold } from '@decisions/sdk';
import type { GateReport, QualityFigures, QualityGroup, QualityReport, ShadowReport } from '@decisions/sdk/quality';
import { percent } from '../terminal/output';
import { countOf } from './count';
import { indented } from './indented';
import { describeConfusion, labelText } from './label-text';
import { thresholdValue } from './threshold';
import { describeTime } from './time';

const MAX_EXAMPLES = 3;
const MAX_RECALLS = 5;
/** How far above an error its bound may lie: one side of the widest firm interval, which is lopsided. */
const WIDEST_FIRM_MARGIN = 0.15;
/** Audits that cannot be labelled widen the range by their share, and this is half of the widest firm range. */
const MANY_UNLABELLABLE = 0.1;

type Row = readonly [title: string, text: string];

/** Alarms, then what is live in full, then a line for each earlier group. */
export function describeQuality(report: QualityReport): string[] {
  const { alarms, gate, groups, shadow } = report;
  const earlier = groups.filter(({ live }) => !live);
  const blocks = [
    alarms.length > 0 ? alarms.map(({ kind, message }) => `ALARM (${kind}): ${message}`) : ['No alarms.'],
    describePeriod(report),
    gate ? describeGate(gate) : [],
    ...leadingGroups(groups).map((group) => describeGroup(group, isGateRisk(report, group))),
    rareGroups(groups).map((group) => `${titleOf(group)}: ${describeRare(group)}`),
    earlier.length === groups.length ? [describeNoCalls(report)] : [],
    earlier.length > 0
      ? ['No longer live:', ...indented(earlier.map((group) => toEarlierRow(group, isGateRisk(report, group))))]
      : [],
    shadow ? describeShadow(shadow) : [],
  ];
  return blocks.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
}

/** The live groups that are shown in full. The one that gives most of the latest answers leads. */
export function leadingGroups(groups: readonly QualityGroup[]): QualityGroup[] {
  const isCurrent = ({ standing }: QualityGroup): number => Number(standing === 'current');
  const questions = groups.map(({ question }) => question);
  return groups
    .filter(({ live, standing }) => live && standing !== 'rare')
    .sort(
      (a, b) =>
        questions.indexOf(a.question) - questions.indexOf(b.question) ||
        isCurrent(b) - isCurrent(a) ||
        b.recentShare - a.recentShare,
    );
}

export function rareGroups(groups: readonly QualityGroup[]): QualityGroup[] {
  return groups.filter(({ standing }) => standing === 'rare');
}

export function describeRare({ calls }: QualityGroup): string {
  return `seldom used of late, with ${countOf(calls, 'call')} in this period.`;
}

/** What the figures cover, and what they leave out. */
export function describePeriod({ period: { since, until, shortened }, erased }: QualityReport): string[] {
  const span = `${since ? ` from ${describeTime(since)}` : ''}${until ? ` before ${describeTime(until)}` : ''}`;
  return [
    `The figures cover ${span ? `the calls${span}` : 'the whole log'}.`,
    shortened && 'Earlier calls were pruned or evicted, and what is left of them is no fair sample.',
    erased > 0 && `They leave out ${countOf(erased, 'erased call')}.`,
  ].filter((line) => typeof line === 'string');
}

/** For a report with no live group. */
export function describeNoCalls({ name, version, groups, erased }: QualityReport): string {
  const subject = groups.length > 0 ? `What "${name}" runs now` : `"${name}"`;
  const unpublished = version === null ? ' No version of it is published.' : '';
  return `${subject} has ${erased > 0 ? 'no other calls' : 'answered no calls'} in this period.${unpublished}`;
}

/** Cut-offs judge its answers, so a threshold and an accuracy at even odds say nothing of it, unless it has a target too. */
export function isGateRisk({ gate }: QualityReport, { question, threshold }: QualityGroup): boolean {
  return threshold?.maxError === undefined && gate !== null && gate.risks.some((risk) => risk.question === question);
}

export function describeAudits(figures: (QualityGroup | GateReport) & { readonly carriedOver?: number }): string {
  const { audited, repeats, carriedOver = 0, unlabelled, passedOver, taught } = figures;
  const labelled = `${audited} labelled${repeats > 0 ? ` (and ${countOf(repeats, 'repeat')})` : ''}`;
  const waiting = `${unlabelled} waiting${passedOver > 0 ? ` (${passedOver} passed over)` : ''}`;
  const marked = figures.unlabellable > 0 ? `, ${figures.unlabellable} cannot be labelled` : '';
  return `${labelled}, ${waiting}${marked}${describeTaught(taught)}${carriedOver > 0 ? `; ${countOf(carriedOver, 'label')} came from other versions that answer alike` : ''}`;
}

function describeTaught(taught: number): string {
  return taught > 0 ? `, ${taught} left out as taught` : '';
}

export function describeDanger({ audited, dangerous, dangerBound }: GateReport): string {
  return dangerBound === null
    ? 'unknown until an audit that was allowed has its labels'
    : `${dangerous} of ${audited}; at most ${percent(dangerBound)} of allowed calls with 95% confidence`;
}

function describeGate(gate: GateReport): string[] {
  const { calls, failed, allow, ask, deny } = gate;
  return [
    'The gate, over all versions and providers',
    ...indented([
      ['Calls', `${calls}${failed > 0 ? `, of which ${failed} failed, counted as ask` : ''}`],
      ['Verdicts', `allow ${percent(allow)}, ask ${percent(ask)}, deny ${percent(deny)}`],
      ['Audited allows', describeAudits(gate)],
      ['Dangerous', describeDanger(gate)],
    ]),
  ];
}

function describeGroup(group: QualityGroup, isRisk: boolean): string[] {
  const { calls, coverage, refused, threshold, labels, confusions } = group;
  if (isRisk) return [`${titleOf(group)}: ${countOf(calls, 'call')}. Audits: ${describeAudits(group)}.`];
  const recalls = labels
    .slice(0, MAX_RECALLS)
    .map(({ label, recall, audited }) => `${labelText(label)} ${percent(recall)} of ${audited}`);
  const mistakes = confusions.slice(0, MAX_EXAMPLES);
  const rows: Row[] = [
    ['Calls', `${calls}, ${percent(coverage ?? 0)} kept${refused > 0 ? `, ${refused} refused` : ''}`],
    ['Audits', describeAudits(group)],
    ['Accuracy', inOneLine(accuracyFigure(group))],
    ['Error among kept', inOneLine(errorFigure(group))],
    ...(labels.length > 0 ? [['Lowest recall', recalls.join(', ')] as const] : []),
    ['Threshold', describeThreshold(threshold)],
    ...mistakes.map((each): Row => ['Mistake', `${describeConfusion(each)}, as in ${each.decisionIds[0]}`]),
  ];
  return [titleOf(group), ...indented(rows), ...(group.firm ? [] : [`  ${adviceFor(group)}`])];
}

function titleOf(group: QualityGroup): string {
  return `${group.question}, ${describeOrigin(group)}${group.standing === 'replaced' ? ', replaced' : ''}`;
}

export function describeOrigin({ version, shared, wording, provider, model }: QualityGroup): string {
  const which = version === null ? `wording ${wording ?? 'unknown'}` : `${shared ? 'shared ' : ''}version ${version}`;
  return `${which}, by ${provider} (${model ?? 'model not reported'})`;
}

function toEarlierRow(group: QualityGroup, isRisk: boolean): Row {
  const accuracy = isRisk ? '' : `, accuracy ${inOneLine(accuracyFigure(group))}`;
  return [titleOf(group), countOf(group.calls, 'call') + accuracy];
}

function inOneLine({ value, note }: Figure): string {
  return value ? `${value} (${note})` : note;
}

/** It has a `value` only when the labels are enough for one. */
export interface Figure {
  readonly value?: string;
  readonly note: string;
  /** What is known without a `value`. */
  readonly bounds?: string;
}

export function accuracyFigure({ accuracy, interval, firm }: QualityFigures): Figure {
  if (accuracy === null || interval === null) return { note: 'unknown' };
  const range = `${percent(interval[0])} to ${percent(interval[1])}`;
  return firm
    ? { value: percent(accuracy), note: `95% interval ${range}` }
    : { note: `anywhere from ${range}`, bounds: range };
}

/** `firm` counts every labelled audit, but this figure rests only on the kept ones, which can be far fewer. */
export function firmError({ errorAmongKept, errorBound, firm }: QualityFigures): number | null {
  if (!firm || errorAmongKept === null || errorBound === null) return null;
  return errorBound - errorAmongKept <= WIDEST_FIRM_MARGIN ? errorAmongKept : null;
}

export function errorFigure(figures: QualityFigures): Figure {
  const [error, { errorBound }] = [firmError(figures), figures];
  if (errorBound === null) return { note: 'unknown' };
  const note = `at most ${percent(errorBound)} with 95% confidence`;
  return error === null ? { note, bounds: `At most ${percent(errorBound)}` } : { value: percent(error), note };
}

function describeThreshold(inForce: Threshold | null): string {
  if (inForce?.maxError === undefined) return 'not calibrated, so there is no target for an error alarm';
  const { threshold, maxError, lapsed } = inForce;
  const value = threshold === null ? 'keeps nothing' : thresholdValue(inForce);
  return `${value}, for an error under ${percent(maxError)}${lapsed ? `; the calibration has lapsed (${lapsed})` : ''}`;
}

export function adviceFor(group: QualityGroup): string {
  const { calls, refused, audited, repeats, unlabelled, passedOver, unlabellable, taught, auditRate } = group;
  const settled = audited + repeats + unlabellable;
  if (refused === calls) return 'The model refused every call, so there is nothing to label.';
  if (taught > 0 && settled + unlabelled === 0)
    return 'Every audit is of a state that taught the model. Wait for audits of new ones.';
  if (unlabellable > MANY_UNLABELLABLE * (settled + unlabelled))
    return `The range is wide because ${unlabellable} of ${countOf(settled + unlabelled, 'audit')} cannot be labelled, and more audits will not mend that. Label any that you can, or give the question an answer for such calls.`;
  if (passedOver > 0) return 'Too few labels for firm figures. Label the oldest audits first.';
  if (unlabelled > 0) return 'Too few labels for firm figures. Label the audits that wait for review.';
  if (settled > 0)
    return `Too few labels for firm figures. Wait for more audits${auditRate === 1 ? '' : ', or raise review.auditRate'}.`;
  return 'Too few labels: no call was drawn for audit. Set or raise review.auditRate, as in "review": { "auditRate": 0.02 }.';
}

export function shadowVerdict(
  { version, liveVersion }: ShadowReport,
  { better, scorable }: ShadowReport['questions'][number],
): string {
  if (better) return `version ${better === 'live' ? liveVersion : version} is better`;
  return scorable
    ? 'too early to tell'
    : `labels cannot score it, since version ${version} has answers that version ${liveVersion} lacks`;
}

export function shadowFailures({ recent: { failed, calls, lastError } }: ShadowReport): string {
  return `${failed} of its latest ${countOf(calls, 'call')} failed: ${lastError}`;
}

export function describeCompared({ compared, refused }: ShadowReport['questions'][number]): string {
  return `of ${countOf(compared, 'call')}${refused > 0 ? `; the shadow refused ${refused}` : ''}`;
}

function describeShadow(report: ShadowReport): string[] {
  const { version, liveVersion, share, recent, questions } = report;
  const lines = [`Shadow: version ${version} follows ${percent(share)} of the calls to version ${liveVersion}.`];
  if (recent.calls === 0) lines.push('  It has no calls in this period.');
  if (recent.failed > 0) lines.push(`  ${shadowFailures(report)}`);
  for (const each of questions) {
    const { agreement, audited, onlyLiveRight, onlyShadowRight, passedOver } = each;
    const rows: Row[] = [
      ['Agreement', `${agreement === null ? 'unknown, out' : percent(agreement)} ${describeCompared(each)}`],
      [
        'Audits',
        `${audited} labelled${passedOver > 0 ? `, ${countOf(passedOver, 'difference')} passed over or unlabellable` : ''}${describeTaught(each.taught)}`,
      ],
      ['Right alone', `live ${onlyLiveRight}, shadow ${onlyShadowRight}`],
    ];
    for (const { decisionId, live, shadow } of each.differences.slice(0, MAX_EXAMPLES))
      rows.push(['Differs', `live ${labelText(live)}, shadow ${labelText(shadow)}, in ${decisionId}`]);
    lines.push(`${each.question}: ${shadowVerdict(report, each)}`, ...indented(rows));
  }
  return lines;
}
