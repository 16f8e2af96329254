import { answeredOf } from '@decisions/sdk/internal';
import type { AnsweredOutcome } from '@decisions/sdk/quality';
import { html, raw } from 'hono/html';
import { labelText } from '../label-text';
import { confusionChart, coverageChart, reliabilityChart } from './charts';
import { summarise, verdictOf } from './describe';
import type { Section } from './sections';

const MISTAKES_SHOWN = 20;
const MAX_STATE_LENGTH = 400;

const STYLE = `
  body { font: 15px/1.5 system-ui, sans-serif; color: #1c2330; background: #fff; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
  h2 { border-top: 1px solid #d8dde6; padding-top: 1.5rem; margin-top: 2.5rem } h1, h2 { overflow-wrap: anywhere }
  h3 { margin: 1.5rem 0 0 } h3 + p { margin: 0 0 .5rem; color: #566074 }
  .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0 2rem }
  .wide { overflow-x: auto }
  table { border-collapse: collapse } th, td { text-align: left; vertical-align: top; padding: .3rem 1.2rem .3rem 0; border-bottom: 1px solid #edf0f5 }
  .state { overflow-wrap: anywhere; min-width: 14rem }`;

type Markup = ReturnType<typeof html>;

/** One page that needs no network and runs no script. */
export async function renderReport(title: string, sections: readonly Section[]): Promise<string> {
  const page = await html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${raw(STYLE)}</style></head>
<body><h1>${title}</h1>${sections.map(section)}</body></html>`;
  return page.toString();
}

function section({ title, labels, metrics, outcomes, comparison, rowOf }: Section): Markup {
  const answered = answeredOf(outcomes);
  return html`<h2>${title}</h2>
<table>${summarise(metrics).map(([name, figure]) => html`<tr><th scope="row">${name}</th><td>${figure}</td></tr>`)}</table>
${comparison && html`<p>${verdictOf(comparison)}</p>`}
<div class="pair">
<div><h3>Reliability</h3><p>Below the dashed line, the model is too sure of itself.</p>${raw(reliabilityChart(answered))}</div>
<div><h3>Error against coverage</h3><p>A lower threshold keeps more answers.</p>${raw(coverageChart(answered))}</div>
</div>
<h3>Confusion matrix</h3><p>Mistakes lie off the diagonal.</p><div class="wide">${raw(confusionChart(answered, labels))}</div>
<h3>Most confident mistakes</h3>${mistakes(answered, rowOf)}`;
}

function mistakes(answered: readonly AnsweredOutcome[], rowOf: Section['rowOf']): Markup {
  const worst = answered.filter(({ right }) => !right).sort((a, b) => (b.certainty ?? 0) - (a.certainty ?? 0));
  if (worst.length === 0) return html`<p>None.</p>`;
  const rows = worst.slice(0, MISTAKES_SHOWN).map(({ index, state, label, answer, certainty }) => {
    const text = typeof state === 'string' ? state : JSON.stringify(state);
    const shown = text.length > MAX_STATE_LENGTH ? `${text.slice(0, MAX_STATE_LENGTH)}…` : text;
    return html`<tr><td>${rowOf(index)}</td><td class="state" dir="auto">${shown}</td><td>${labelText(label)}</td><td>${labelText(answer)}</td><td>${certainty?.toFixed(2) ?? '-'}</td></tr>`;
  });
  return html`<p>Some of these may be mistakes in the labels.</p>
<div class="wide"><table><tr><th>Row</th><th>State</th><th>Label</th><th>Answer</th><th>Confidence</th></tr>${rows}</table></div>`;
}
