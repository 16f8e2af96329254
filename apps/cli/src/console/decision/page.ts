import type { DecisionVersion } from '@decisions/sdk';
import type { QualityAlarm, QualityReport } from '@decisions/sdk/quality';
import { html } from 'hono/html';
import { describeNoCalls, describePeriod, isGateRisk, leadingGroups } from '../../describe/quality';
import { type Content, type Markup, named, notice } from '../../view/markup';
import { callLink, link, STORE_HINT, select } from '../controls';
import { type Period, periodSelect } from '../period';
import { gateFigures } from './gate';
import { questionSection } from './question';
import { shadowSection } from './shadow';
import { versionsSection } from './versions';

export function decisionPage(
  report: QualityReport,
  versions: readonly DecisionVersion[],
  names: readonly string[],
  period: Period,
): Markup {
  const { name, gate, groups, shadow } = report;
  const questions = [...new Set(groups.map(({ question }) => question))];
  const nameChoices = names.map((each) => [each, each] as const);
  return html`<h1>${named(name)} ${versionNote(report)}</h1>
${alarmsView(report)}
<form class="bar">${select('Decision', 'name', nameChoices, name)}${periodSelect(period)}<button>Show</button>
${link('Review its calls', 'review', { decision: name })}${link('Its log', 'calls', { decision: name })}</form>
<p class="muted">${describePeriod(report).join(' ')}</p>
${gate && gateFigures(report, gate)}
${questions.map((id) => questionSection(report, id))}
${shadow && shadowSection(report, shadow)}
${versionsSection(name, versions)}`;
}

function versionNote({ version, groups, period }: QualityReport): Content {
  if (version === null) return undefined;
  const isUnused = groups.length > 0 && groups.every((group) => group.version !== version);
  const state = isUnused ? `published, but no answered call ${period.since ? 'in this period ' : ''}uses it` : 'live';
  return html`<small>version ${version} is ${state}</small>`;
}

function callsBehind(decision: string, alarm: QualityAlarm): Content {
  if (alarm.kind === 'error')
    return html`The wrong audits that raised it, newest first: ${alarm.decisionIds.map((id) => html`${callLink(id)} `)}`;
  if (alarm.kind === 'stale') return link('Label them', 'review', { decision });
  const live = { decision, purpose: 'live' };
  if (alarm.kind === 'failing') return link('The failed calls', 'calls', { ...live, outcome: 'failed' });
  const { question, provider, model } = alarm;
  return link('The latest calls', 'calls', { ...live, question, provider, model });
}

function alarmsView(report: QualityReport): Content {
  const { name, alarms, groups } = report;
  if (alarms.length > 0)
    return alarms.map((alarm) =>
      notice(
        html`<b role="alert">Alarm: ${alarm.kind}.</b> ${alarm.message}<p>${callsBehind(name, alarm)}</p>`,
        'alarm',
      ),
    );
  const none = html`${named(name)} has no alarms.`;
  const live = leadingGroups(groups);
  if (live.some((group) => isGateRisk(report, group)))
    return notice(html`${none} None rings for a gate’s mistakes, so watch “Dangerous among allowed”.`);
  if (live.some(({ firm, threshold }) => !firm || threshold?.maxError === undefined))
    return notice(
      html`${none} That says little about mistakes until each question has a calibration and enough labels.`,
    );
  if (groups.some((group) => group.live)) return notice(none);
  return notice(html`${none} ${describeNoCalls(report)}
Run it from your application or with <code>decisions run</code>, or choose a longer period.`);
}

export function noDecisions(): Markup {
  return html`<h1>No named decision yet</h1>
<p>Store one with <code>decisions push FILE --publish</code>, or give one a name with <code>defineDecision</code>, and run it.</p>
<p class="muted">${STORE_HINT}</p>`;
}
