import { html } from 'hono/html';
import manifest from '../../../package.json' with { type: 'json' };
import { thresholdValue } from '../../describe/threshold';
import { percent } from '../../terminal/output';
import { type Content, type Markup, named, stateView, table } from '../../view/markup';
import { answererOf, type Run, type Runs, referenceOf, type Section } from '../sections';

/** Enough to tell, months later, what the figures are about. */
export function measured(runs: Runs): Markup {
  const rows = runs.map((run) => {
    const { version, cached, actions } = run.evaluation;
    return [named(referenceOf(run)), version ?? 'none: a file', named(answererOf(run)), cached, actions];
  });
  return html`<h2 id="measured">What was measured</h2>
${table(['Decision', 'Version', 'Answered by', 'From the cache', 'Actions spent'], rows)}
${runs.map((run) => run.sections.map((section) => wording(section, run)))}
<details><summary>The first state, as sent</summary>${stateView(JSON.stringify(runs[0].sections[0]?.outcomes[0]?.state))}</details>
<p class="muted">Written by <code>decisions eval</code> ${manifest.version}.</p>`;
}

function wording({ id, question }: Section, run: Run): Markup {
  // An option with no description is `null`, which would read as its wording.
  const fields: unknown = JSON.parse(JSON.stringify(question, (_, value) => (value === null ? '' : value)));
  return html`<details><summary>The wording and calibration of ${named(id)}, for ${named(run.name)}</summary>
${stateView(fields)}${calibrations(id, run)}</details>`;
}

function calibrations(id: string, { evaluation }: Run): Content {
  const saved = evaluation.decision.calibration?.filter(({ question }) => question === id) ?? [];
  if (saved.length === 0) return html`<p>It has never been calibrated.</p>`;
  return table(
    ['Calibrated for', 'Threshold', 'Target error', 'Labels'],
    saved.map((each) => [
      named(`${each.provider} (${each.model})`),
      thresholdValue(each),
      percent(each.maxError),
      each.labels,
    ]),
  );
}
