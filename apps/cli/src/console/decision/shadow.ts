import type { ShadowReport } from '@decisions/sdk/quality';
import { html } from 'hono/html';
import { percent } from '../../terminal/output';
import { figures, type Markup, named, notice, table } from '../../view/markup';
import { callLink, count, link } from '../controls';

export function shadowSection(name: string, { version, liveVersion, share, recent, questions }: ShadowReport): Markup {
  const sections = questions.map((each) => {
    const { agreement, compared, refused, audited, onlyLiveRight, onlyShadowRight, better, differences } = each;
    const undecided = each.scorable ? 'Too early to tell' : 'Cannot tell';
    return html`<h3>${named(each.question)}</h3>
${
  each.passedOver > 0 &&
  notice(html`Audits on which the two differ, and that were passed over or cannot be labelled: ${count(each.passedOver)}. With no label,
they count for the version that is behind. ${link('Review any that still wait', 'review', { decision: name })}`)
}
${figures([
  [
    'Better',
    better ? `Version ${better === 'live' ? liveVersion : version}` : html`<span class="muted">${undecided}</span>`,
    each.scorable
      ? `from ${count(audited)} labelled audits`
      : `Version ${version} has answers that version ${liveVersion} lacks, so labels cannot score it.`,
  ],
  [`Only version ${liveVersion} right`, count(onlyLiveRight), 'the live one'],
  [`Only version ${version} right`, count(onlyShadowRight), 'the shadow'],
  [
    'Agreement',
    agreement === null ? 'None compared' : percent(agreement),
    `of ${count(compared)} calls${refused > 0 ? `; the shadow refused ${count(refused)}` : ''}`,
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
${recent.failed > 0 && notice(`${recent.failed} of its latest ${recent.calls} calls failed: ${recent.lastError}`, 'alarm')}
${sections}</section>`;
}
