import { type DecisionClient, DecisionError, type DecisionVersion } from '@decisions/sdk';
import { checkFit } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { percent } from '../../terminal/output';
import { changesTable } from '../../view/changes';
import { type Content, type Markup, named, notice, stateView, table } from '../../view/markup';
import { hiddenFields, link, utcTime } from '../controls';
import { CALIBRATIONS, type CalibrationField, type Lapse, lapseOf, readable } from './difference';

type Stored = Awaited<ReturnType<DecisionClient['definitions']['get']>>;

const CALIBRATION_NAMES: Readonly<Record<CalibrationField, string>> = {
  calibration: 'calibration',
  levelCalibration: 'level calibration',
  gateCalibration: 'gate calibration',
};
const LAPSES: Readonly<Record<Lapse, string>> = {
  dropped: 'will be lost: the live version is calibrated, and this one is not',
  wording: 'will lapse: this version words the question differently from when it was measured',
  provider: 'will lapse: it was not measured on the provider that this version names',
  levels: 'will lapse: it was measured under other cut points',
  routing: 'will lapse if another model answers, and this version changes how the model is chosen',
};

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
export function confirmation(wanted: Stored, live: Stored | undefined, shadow?: number): Markup {
  const { name, version } = wanted;
  if (version === live?.version)
    return html`<h1>Version ${version} of ${named(name)} is already live</h1>
<p>There is nothing to publish. ${link('Back to the decision', 'decision', { name })}</p>${definitionView(wanted)}`;
  const action = `${verb(version, live?.version)} version ${version}`;
  return html`<h1>${action} of ${named(name)}?</h1>
<p>Callers that ask for the live version get it within 5 seconds${live && `, in place of version ${live.version}`}.</p>
${live && [fitWarning(wanted, live), gateWarning(wanted, live)]}${lapseWarnings(wanted, live)}${shadow && shadowNote(wanted, shadow)}
${live ? changesView(wanted, live) : definitionView(wanted)}
<form method="post" class="bar">${hiddenFields({ name, version, replaces: live?.version })}
<button class="primary">${action}</button>${link('Cancel', 'decision', { name })}</form>
${live && html`<details><summary>All of version ${version}</summary>${definitionView(wanted)}</details>`}`;
}

function definitionView({ definition }: Stored): Markup {
  return html`<div class="sample" tabindex="0">${stateView(readable(definition))}</div>`;
}

function changesView(wanted: Stored, live: Stored): Markup {
  const names = [`Version ${live.version}, live`, `Version ${wanted.version}`];
  return html`<h2>What changes</h2>
${changesTable(readable(live.definition), readable(wanted.definition), names) || html`<p>No question, setting or threshold differs.</p>`}`;
}

function shadowNote({ version }: Stored, shadow: number): Markup {
  return notice(
    shadow === version
      ? `This ends the shadow, since version ${version} will be live.`
      : `Version ${shadow} keeps running as a shadow, and will be compared with version ${version}.`,
  );
}

function gateWarning({ definition: wanted }: Stored, { definition: live }: Stored): Content {
  if (!live.cutOffs) return undefined;
  const warn = (which: string, why: Content): Markup =>
    notice(html`<b>${which} will break:</b> ${why}. They will answer <code>ask</code> to every call.`, 'alarm');
  if (!wanted.cutOffs)
    return warn('Gates that rely on the stored cut-offs', html`this version has no <code>cutOffs</code>`);
  const hasGrown = Object.keys(live.questions).length === 1 && Object.keys(wanted.questions).length > 1;
  return hasGrown && warn('Gates that give their own cut-offs', 'those need a decision with one question');
}

/** The live version stands for the handles that run it today, each of which fits it. */
function fitWarning(wanted: Stored, live: Stored): Content {
  const problems = Object.entries(live.definition.questions).flatMap(([id, question]) => {
    try {
      checkFit({ name: live.name, questions: { [id]: question } }, wanted);
      return [];
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      return [html`<li>${error.message}</li>`];
    }
  });
  if (problems.length === 0) return undefined;
  return notice(
    html`<b>Callers with <code>stored: true</code> will break</b> if their handle has version ${live.version}’s questions.
Their calls will fail with <code>decision_invalid</code>:<ul>${problems}</ul>`,
    'alarm',
  );
}

function lapseWarnings({ definition }: Stored, live: Stored | undefined): Content {
  return Object.keys(definition.questions).flatMap((id) =>
    CALIBRATIONS.map((field) => {
      const lapse = lapseOf(field, id, definition, live?.definition);
      return lapse && notice(html`The ${CALIBRATION_NAMES[field]} of ${named(id)} ${LAPSES[lapse]}.`, 'alarm');
    }),
  );
}

function verb(version: number, live = 0): string {
  return version < live ? 'Roll back to' : 'Publish';
}
