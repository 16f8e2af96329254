import type { QualityReport, ShadowReport } from '@decisions/sdk/quality';
import { html } from 'hono/html';
import { countOf } from '../../describe/count';
import { describeCompared, shadowFailures, shadowVerdict } from '../../describe/quality';
import { percent } from '../../terminal/output';
import { figures, type Markup, named, notice, table } from '../../view/markup';
import { callLink, count, link } from '../controls';
import { behind } from './behind';

export function shadowSection(report: QualityReport, trial: ShadowReport): Markup {
  const { version, liveVersion, share, recent, questions } = trial;
  const sections = questions.map((each) => {
    const { question: of, agreement, audited, onlyLiveRight, onlyShadowRight, differences } = each;
    return html`<h3>${named(of)}: ${shadowVerdict(trial, each)}</h3>
${
  each.passedOver > 0 &&
  notice(html`Audits on which the two differ, and that were passed over or cannot be labelled: ${count(each.passedOver)}. With no label,
they count for the version that is behind. ${link('Review any that still wait', 'review', { decision: report.name })}`)
}
${figures([
  [
    `Only version ${liveVersion} right`,
    behind(report, count(onlyLiveRight), 'onlyLiveRight', { of }),
    `the live one, in ${countOf(audited, 'labelled audit')}`,
  ],
  [`Only version ${version} right`, behind(report, count(onlyShadowRight), 'onlyShadowRight', { of }), 'the shadow'],
  [
    'Agreement',
    agreement === null ? 'None compared' : behind(report, percent(agreement), 'compared', { of }),
    html`${describeCompared(each)}. ${behind(report, 'Where they differ', 'differed', { of })}`,
  ],
])}
${
  differences.length > 0 &&
  table(
    ['Live said', 'Shadow said', 'Recent call'],
    differences.map(({ decisionId, live, shadow }) => [named(live), named(shadow), callLink(decisionId)]),
  )
}`;
  });
  return html`<section><h2>Shadow: version ${version} beside version ${liveVersion}</h2>
<p>It follows ${percent(share)} of live calls, unseen. ${recent.calls === 0 && 'It has no calls in this period.'}</p>
${recent.failed > 0 && notice(html`${shadowFailures(trial)} ${link('Its failed calls', 'calls', { decision: report.name, version, purpose: 'shadow', outcome: 'failed' })}`, 'alarm')}
${sections}</section>`;
}
