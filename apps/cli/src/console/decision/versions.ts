import type { DecisionClient, DecisionVersion } from '@decisions/sdk';
import { html } from 'hono/html';
import { percent } from '../../terminal/output';
import { type Content, type Markup, named, notice, stateView, table } from '../../view/markup';
import { hiddenFields, link, utcTime } from '../controls';

type Stored = Awaited<ReturnType<DecisionClient['definitions']['get']>>;

export function versionsSection(name: string, versions: readonly DecisionVersion[]): Markup {
  const live = versions.find(({ current }) => current)?.version;
  const rows = versions
    .toReversed()
    .map(({ version, pushedAt, current, shadowShare }) => [
      version,
      utcTime(pushedAt),
      current ? html`<b>Live</b>` : shadowShare && `Shadow on ${percent(shadowShare)}`,
      !current && link(`${verb(version, live)} version ${version}…`, 'publish', { name, version }),
    ]);
  return html`<section><h2>Versions</h2>
${
  rows.length > 0
    ? html`${table(['Version', 'Pushed (UTC)', 'Status', 'Action'], rows)}
<p class="muted">Add one with <code>decisions push</code>, and try it unseen with <code>decisions shadow</code>.</p>`
    : html`<p>This agent has stored no version of it. To publish and roll back here, store one with <code>decisions push FILE</code>.</p>`
}</section>`;
}

/** The form names the version that it replaces, so that a stale page cannot undo someone else's publishing. */
export function confirmation(wanted: Stored, live: Stored | undefined): Markup {
  const { name, version } = wanted;
  const action = `${verb(version, live?.version)} version ${version}`;
  const side = (title: string, { definition }: Stored): Markup =>
    html`<div><h3>${title}</h3><div class="sample" tabindex="0">${stateView(definition)}</div></div>`;
  return html`<h1>${action} of ${named(name)}?</h1>
<p>Callers that ask for the live version get it within 5 seconds${live && `, in place of version ${live.version}`}.</p>
${live && Object.keys(wanted.definition.questions).map((id) => calibrationWarning(id, wanted, live))}
<form method="post" class="bar">${hiddenFields({ name, version, replaces: live?.version })}
<button class="primary">${action}</button>${link('Cancel', 'decision', { name })}</form>
<div class="pair">${live && side(`Version ${live.version}, live`, live)}${side(`Version ${version}`, wanted)}</div>`;
}

function calibrationWarning(id: string, wanted: Stored, live: Stored): Content {
  const wordings = ({ definition }: Stored): string[] =>
    definition.calibration?.flatMap(({ question, wording }) => (question === id ? wording : [])) ?? [];
  const [before, after] = [wordings(live), wordings(wanted)];
  if (before.length === 0) return undefined;
  if (after.length === 0)
    return notice(html`The live version is calibrated for ${named(id)}, and this one is not.`, 'alarm');
  const isReworded = JSON.stringify(wanted.definition.questions[id]) !== JSON.stringify(live.definition.questions[id]);
  if (!isReworded || after.some((wording) => !before.includes(wording))) return undefined;
  return notice(
    html`The two versions word ${named(id)} differently but share its calibration, which holds only for the wording that it was made on.`,
    'alarm',
  );
}

function verb(version: number, live = 0): string {
  return version < live ? 'Roll back to' : 'Publish';
}
