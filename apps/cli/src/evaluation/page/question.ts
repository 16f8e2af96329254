import { html } from 'hono/html';
import { type Content, figures, type Markup, named, stateView, withCommas } from '../../view/markup';
import type { RowOutcome, Run, Section } from '../sections';
import { figuresOf, LABEL_HEADINGS, labelRowsOf } from '../summary';
import { coverageChart, reliabilityChart } from './charts';
import { longTable } from './long-table';
import { confusionMatrix } from './matrix';

type AnsweredRow = Extract<RowOutcome, { status: 'answered' }>;

/** `side` is the run's position. It keeps the two sides' anchors apart. */
export function questionSections({ name, sections }: Run, side: number): Content {
  return sections.map((section, at) => {
    const { id, question, labels, metrics, outcomes } = section;
    const answered = outcomes.filter((outcome) => outcome.status === 'answered');
    const cards = figuresOf(metrics).map(
      ({ name, value, detail, meaning }) =>
        [name, html`${value} <span class="detail">${detail}</span>`, meaning] as const,
    );
    return html`<h2>${named(id)}, by ${named(name)}</h2>
${stateView(question.instructions)}
${figures(cards)}
${answered.length > 0 && [byLabel(section), charts(section, answered), mistakes(section, answered, `row-${side}-${at}`), confusionMatrix(answered, labels)]}`;
  });
}

function byLabel({ metrics }: Section): Markup {
  const rows = labelRowsOf(metrics).map(([label, ...shares]) => [named(label), ...shares]);
  return html`<h3>Each label</h3>
<p class="muted">Recall is how many rows with the label were given it. Precision is how often that answer was right. The lowest
recall comes first: accuracy can be high while a rare label is never caught.</p>
${longTable(LABEL_HEADINGS, rows)}`;
}

function charts({ metrics }: Section, answered: readonly AnsweredRow[]): Content {
  if (metrics.brier === null) return html`<p>The provider gave no probabilities, so there are no charts.</p>`;
  const target = metrics.thresholds[0]?.maxError;
  const hasThreshold = metrics.thresholds.some(({ from }) => from !== 'none');
  const dot = hasThreshold ? 'The dot is the threshold in force.' : 'None is in force, so the dot is every answer.';
  return html`<div class="pair">
<div><h3>Reliability</h3>${reliabilityChart(answered)}
<p class="muted">Each dot is a group of answers that were about equally sure, and a larger dot holds more. Below the dashed
line, the model is too sure of itself.</p></div>
<div><h3>Error against coverage</h3>${coverageChart(answered, target, hasThreshold ? 'current threshold' : 'no threshold')}
<p class="muted">The line shows every threshold: a lower one keeps more answers.
${metrics.kept > 0 ? dot : 'The one in force keeps none.'}
${target !== undefined && "The dashed line is the calibration's target."}</p></div></div>`;
}

function mistakes({ metrics }: Section, answered: readonly AnsweredRow[], anchor: string): Markup {
  const wrong = answered.filter(({ right }) => !right);
  if (wrong.length === 0) return html`<h3>Mistakes: 0</h3>`;
  const confusions = metrics.confusions.map(({ label, answer, count }) => {
    const alike = wrong.filter((each) => each.label === label && each.answer === answer);
    const links = alike.map(({ row }) => html`<a href="#${anchor}-${row}">${row}</a>`);
    return [named(label), named(answer), count, withCommas(links)];
  });
  const surestFirst = wrong.toSorted((a, b) => (b.certainty ?? 0) - (a.certainty ?? 0));
  const toRow = ({ row, state, label, answer, certainty, kept }: AnsweredRow): Content[] => [
    html`<span id="${anchor}-${row}">${row}</span>`,
    stateView(state),
    named(label),
    named(answer),
    html`${certainty?.toFixed(2) ?? '-'} <small>${kept ? 'kept' : 'uncertain'}</small>`,
  ];
  return html`<h3>Confusions: ${confusions.length}</h3>
<p class="muted">What was taken for what, the commonest first.</p>
${longTable(['Right answer', 'Model said', 'Times', 'Rows'], confusions)}
<h3>Mistakes: ${wrong.length}</h3>
<p class="muted">The most confident first. Some may be mistakes in the labels.</p>
${longTable(['Row', 'State', 'Right answer', 'Model said', 'Confidence'], surestFirst.map(toRow))}`;
}
