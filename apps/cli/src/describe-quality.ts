import type { Threshold } from '@decisions/sdk';
import type { QualityGroup, QualityReport, ShadowReport } from '@decisions/sdk/quality';
import { columns, percent } from './output';

const MAX_EXAMPLES = 3;

type Row = readonly [title: string, text: string];

/** Alarms, then what is live in full, then a line for each earlier group. */
export function describeQuality({ name, alarms, groups, shadow }: QualityReport): string[] {
  const earlier = groups.filter(({ live }) => !live);
  const blocks = [
    alarms.length > 0 ? alarms.map(({ kind, message }) => `ALARM (${kind}): ${message}`) : ['No alarms.'],
    ...groups.filter(({ live }) => live).map(describeGroup),
    earlier.length === groups.length ? [`What is live of "${name}" has answered no calls in this period.`] : [],
    earlier.length > 0 ? ['No longer live:', ...indent(earlier.map(toEarlierRow))] : [],
    shadow ? describeShadow(shadow) : [],
  ];
  return blocks.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
}

function describeGroup(group: QualityGroup): string[] {
  const { calls, coverage, refused, audited, unlabelled, passedOver, threshold, confusions } = group;
  const rows: Row[] = [
    ['Calls', `${calls}, ${percent(coverage ?? 0)} kept${refused > 0 ? `, ${refused} refused` : ''}`],
    ['Audits', `${audited} labelled, ${unlabelled} waiting${passedOver > 0 ? ` (${passedOver} passed over)` : ''}`],
    ['Accuracy', describeAccuracy(group)],
    ['Error among kept', describeError(group)],
    ['Threshold', describeThreshold(threshold)],
    ...confusions
      .slice(0, MAX_EXAMPLES)
      .map(
        ({ label, answer, count, decisionIds }): Row => [
          'Mistake',
          `${count} × ${answer} for ${label}, as in ${decisionIds[0]}`,
        ],
      ),
  ];
  return [titleOf(group), ...indent(rows), ...(group.firm ? [] : [`  ${adviceFor(group)}`])];
}

function titleOf({ question, version, shared, wording, provider, model }: QualityGroup): string {
  const which = version === null ? `wording ${wording ?? 'unknown'}` : `${shared ? 'shared ' : ''}version ${version}`;
  return `${question}, ${which}, by ${provider} (${model ?? 'model not reported'})`;
}

function toEarlierRow(group: QualityGroup): Row {
  return [titleOf(group), `${group.calls} calls, accuracy ${describeAccuracy(group)}`];
}

function describeAccuracy({ accuracy, interval, firm }: QualityGroup): string {
  if (accuracy === null || interval === null) return 'unknown';
  const range = `${percent(interval[0])} to ${percent(interval[1])}`;
  return firm ? `${percent(accuracy)} (95% interval ${range})` : `anywhere from ${range}`;
}

function describeError({ errorAmongKept, errorBound, firm }: QualityGroup): string {
  if (errorAmongKept === null || errorBound === null) return 'unknown';
  const bound = `at most ${percent(errorBound)} with 95% confidence`;
  return firm ? `${percent(errorAmongKept)} (${bound})` : bound;
}

function describeThreshold(inForce: Threshold | null): string {
  if (inForce?.maxError === undefined) return 'not calibrated, so there is no target for an error alarm';
  const { threshold, maxError, lapsed } = inForce;
  const value = threshold === null ? 'keeps nothing' : threshold.toFixed(2);
  return `${value}, for an error under ${percent(maxError)}${lapsed ? `; the calibration has lapsed (${lapsed})` : ''}`;
}

function adviceFor({ audited, unlabelled, passedOver }: QualityGroup): string {
  if (passedOver > 0) return 'Too few labels for firm figures. Label the oldest audits first: see `decisions review`.';
  if (unlabelled > 0) return 'Too few labels for firm figures. Label the audits that wait: see `decisions review`.';
  if (audited > 0) return 'Too few labels for firm figures. Wait for more audits, or raise review.auditRate.';
  return 'Too few labels: no call was drawn for audit. Set or raise review.auditRate, as in "review": { "auditRate": 0.02 }.';
}

function describeShadow({ version, liveVersion, share, recent, questions }: ShadowReport): string[] {
  const lines = [`Shadow: version ${version} follows ${percent(share)} of the calls to version ${liveVersion}.`];
  if (recent.calls === 0) lines.push('  It has not run yet.');
  if (recent.failed > 0)
    lines.push(`  ${recent.failed} of its latest ${recent.calls} calls failed: ${recent.lastError}`);
  for (const each of questions) {
    const { agreement, compared, refused, audited, onlyLiveRight, onlyShadowRight, passedOver, better } = each;
    const verdict = better ? `version ${better === 'live' ? liveVersion : version} is better` : 'too early to tell';
    const agreed = agreement === null ? 'nothing to compare' : `${percent(agreement)} of ${compared} calls`;
    const rows: Row[] = [
      ['Agreement', `${agreed}${refused > 0 ? `; the shadow refused ${refused}` : ''}`],
      ['Audits', `${audited} labelled${passedOver > 0 ? `, ${passedOver} differences passed over` : ''}`],
      ['Right alone', `live ${onlyLiveRight}, shadow ${onlyShadowRight}`],
      ...each.differences
        .slice(0, MAX_EXAMPLES)
        .map(({ decisionId, live, shadow }): Row => ['Differs', `live ${live}, shadow ${shadow}, in ${decisionId}`]),
    ];
    lines.push(`${each.question}: ${verdict}`, ...indent(rows));
  }
  return lines;
}

function indent(rows: readonly Row[]): string[] {
  return columns(rows).map((line) => `  ${line}`);
}
