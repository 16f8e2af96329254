import { type AnsweredOutcome, countPairs, groupBy } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { labelText } from '../../describe/label-text';
import { type Markup, named } from '../../view/markup';

/** With more columns than this, their names stand upright. */
const MOST_LEVEL_NAMES = 6;

/** A table and not a chart, so that names wrap, keep their size, and stay in view while it scrolls. */
export function confusionMatrix(answered: readonly AnsweredOutcome[], labels: readonly string[]): Markup {
  const pairs = countPairs(answered);
  const seen = new Set(pairs.flatMap(({ label, answer }) => [labelText(label), labelText(answer)]));
  const shown = labels.filter((label) => seen.has(label));
  const most = pairs[0]?.count ?? 1;
  const byLabel = groupBy(pairs, ({ label }) => labelText(label));
  const cell = (label: string, answer: string): Markup => {
    const count = byLabel.get(label)?.find((pair) => labelText(pair.answer) === answer)?.count;
    if (!count) return html`<td></td>`;
    const shade = Math.round(10 + 35 * Math.sqrt(count / most));
    return html`<td class="${label === answer ? 'right' : 'wrong'}" style="--shade: ${shade}%">${count}</td>`;
  };
  const rows = shown.map(
    (label) => html`<tr><th scope="row">${named(label)}</th>${shown.map((answer) => cell(label, answer))}</tr>`,
  );
  return html`<h3>Confusion matrix</h3>
<p class="muted">Each row is a right answer, and each column what the model said. Mistakes lie off the diagonal.
${shown.length < labels.length && 'Answers that never came up are left out.'}</p>
<div class="matrix ${shown.length > MOST_LEVEL_NAMES && 'crowded'}" role="region" aria-label="Confusion matrix" tabindex="0"><table>
<thead><tr><th>Right ↓ Said →</th>${shown.map((label) => html`<th scope="col">${named(label)}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}
