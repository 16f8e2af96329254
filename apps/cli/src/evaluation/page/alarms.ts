import { LAPSE_CAUSES } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { isSimulated } from '../../describe/simulated';
import { thresholdValue } from '../../describe/threshold';
import { percent } from '../../terminal/output';
import { type Content, named, notice, stateView, table } from '../../view/markup';
import { failuresOf } from '../failures';
import { type Run, type Runs, rowWarningsIn, type Section } from '../sections';

/** Every reason not to take the figures at face value. */
export function alarms(runs: Runs, unscored: string | undefined, inputWarnings: readonly string[]): Content {
  return [
    runs.map(failures),
    unscored && notice(html`<strong>Nothing was compared.</strong> The other side failed. ${named(unscored)}`, 'alarm'),
    runs.map((run) => run.sections.map((section) => refusals(section, run))),
    runs.map((run) => run.sections.map((section) => lapses(section, run))),
    rowWarningsIn(runs).map((warning) => notice(warning, 'alarm')),
    inputWarnings.map((warning) => notice(warning)),
    runs.some(({ evaluation }) => evaluation.models.some(isSimulated)) &&
      notice(html`<strong>Simulated.</strong> The simulator counts words, so its figures say nothing about any model.`),
  ];
}

function failures(run: Run): Content {
  const { calls, failed, causes } = failuresOf(run);
  if (failed.length === 0) return undefined;
  const rows = failed.map(({ row, state, error }) => [row, stateView(state), named(error.message)]);
  return notice(
    html`<strong>${failed.length} of ${calls} calls failed</strong> on ${named(run.name)}.
The figures cover only the other ${calls - failed.length}, which may not be typical.
<ul>${causes.map(({ count, message, rows }) => html`<li>${count} × ${named(message)} (${rows})</li>`)}</ul>
<details><summary>Show every failed row</summary>${table(['Row', 'State', 'Cause'], rows)}</details>`,
    'alarm',
  );
}

function refusals({ id, outcomes }: Section, run: Run): Content {
  const refused = outcomes.filter(({ status }) => status === 'refused');
  if (refused.length === 0) return undefined;
  const rows = refused.map(({ row, state, label }) => [row, stateView(state), named(label)]);
  return notice(
    html`<strong>${refused.length} of ${outcomes.length} rows were refused</strong> for ${named(id)} by ${named(run.name)}.
The figures leave them out.
<details><summary>Show every refused row</summary>${table(['Row', 'State', 'Right answer'], rows)}</details>`,
    'alarm',
  );
}

function lapses({ id, metrics }: Section, run: Run): Content {
  return metrics.thresholds.map(({ lapsed, threshold, maxError = 0, answers }) => {
    if (!lapsed) return undefined;
    const effect = threshold === null ? 'None is kept' : `They are judged at ${thresholdValue({ threshold })}`;
    return notice(
      html`<strong>The calibration of ${named(id)} has lapsed</strong> for ${answers} of ${metrics.n} answers from
${named(run.name)}, because ${LAPSE_CAUSES[lapsed]}. ${effect}, and an error under ${percent(maxError)} is no longer
guaranteed. Run <code>decisions calibrate</code> again, with <code>--write</code>.`,
      'alarm',
    );
  });
}
