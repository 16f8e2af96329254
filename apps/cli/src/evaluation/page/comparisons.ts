import { html } from 'hono/html';
import { changesTable } from '../../view/changes';
import { type Content, type Markup, named, notice, stateView, table } from '../../view/markup';
import type { Run, Section } from '../sections';
import { evidenceOf, type Figure, figuresOf, winnerOf } from '../summary';
import { longTable } from './long-table';

/** Every question's verdict, and then the figures and the changed rows behind each. */
export function comparisons(first: Run, second: Run): Content {
  const names = [first.name, second.name] as const;
  const verdicts = second.sections.map(
    ({ id, comparison, question }, at) =>
      comparison &&
      notice(html`<div class="verdict">On ${named(id)}:
<strong>${winnerOf(comparison, named(first.name), named(second.name))}</strong></div>
${evidenceOf(comparison, named(second.name))}
${changesTable({ questions: { [id]: (first.sections[at] as Section).question } }, { questions: { [id]: question } }, names)}`),
  );
  const details = second.sections.map(
    (theirs, at) => html`<h2>${named(theirs.id)}, side by side</h2>
${sideBySide(first.sections[at] as Section, theirs, names)}${changes(theirs, names)}`,
  );
  return [verdicts, details];
}

function sideBySide(mine: Section, theirs: Section, names: readonly string[]): Markup {
  const cell = ({ value, detail }: Figure): Markup => html`<strong>${value}</strong> <small>${detail}</small>`;
  const others = figuresOf(theirs.metrics);
  const rows = figuresOf(mine.metrics).map((figure, at) => [figure.name, cell(figure), cell(others[at] as Figure)]);
  return html`<div class="side-by-side">${table(['Figure', ...names], rows)}</div>`;
}

function changes({ comparison }: Section, names: readonly string[]): Content {
  if (!comparison?.changed.length) return html`<p>No answer changed.</p>`;
  const marked = (answer: string, label: string): Markup =>
    html`<span class="${answer === label ? 'good' : 'bad'}">${answer === label ? '✓' : '✗'} ${named(answer)}</span>`;
  const rows = comparison.changed.map(({ row, state, label, from, to }) => [
    row,
    stateView(state),
    named(label),
    marked(from, label),
    marked(to, label),
  ]);
  return html`<h3>Changed answers: ${comparison.changed.length}</h3>
${longTable(['Row', 'State', 'Right answer', ...names], rows)}`;
}
