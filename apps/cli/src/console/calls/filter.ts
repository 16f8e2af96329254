import type { DecisionClient, Label, LogQuery, LogRow } from '@decisions/sdk';
import { answersOf, countedIn, type FigureName, isLiveAudit } from '@decisions/sdk/internal';
import { html } from 'hono/html';
import { HTTPException } from 'hono/http-exception';
import { labelText } from '../../describe/label-text';
import { type Content, type Markup, notice } from '../../view/markup';
import { hiddenFields, link, select } from '../controls';
import { timeOf } from '../period';

/** The form's fields, as typed. */
export type Filter = Readonly<Record<string, string>>;

const CHOICES = {
  outcome: ['answered', 'failed'],
  purpose: ['live', 'evaluation', 'shadow'],
  verdict: ['allow', 'ask', 'deny'],
  answers: ['kept', 'uncertain', 'refused'],
  audits: ['labelled', 'wrong'],
  without: ['provider', 'decision'],
} as const;

/** What Calls lists for each. */
const FIGURES: Readonly<Record<FigureName, string>> = {
  answers: 'the calls that one version, provider and model answered',
  audits: 'the labelled audits of one version, provider and model, with repeats and any that carry over to it',
  allow: 'the calls that count as allow',
  ask: 'the calls that count as ask',
  deny: 'the calls that count as deny',
  failed: 'the gate’s failed calls',
  allowedAudits: 'the labelled audits that were allowed, with repeats',
  dangerous: 'the allowed audits that were dangerous, one for each state',
  compared: 'the shadow’s calls that were compared',
  differed: 'the shadow’s calls that differed from the live answer',
  onlyLiveRight: 'the audits that only the live version got right, one for each state',
  onlyShadowRight: 'the audits that only the shadow got right, one for each state',
};

/** What the log can filter by, but for the subject and the decision, whose spaces depend on what it holds. */
export function toLogQuery(filter: Filter): LogQuery {
  for (const [name, values] of Object.entries({ ...CHOICES, figure: Object.keys(FIGURES) }))
    if (filter[name] && !values.some((value) => value === filter[name]))
      throw new HTTPException(400, { message: `The filter's ${name} must be one of ${values.join(', ')}.` });
  const { provider, model, version, id, outcome, purpose, since, until } = filter;
  return {
    provider: provider?.trim() || undefined,
    model: model?.trim() || undefined,
    decisionVersion: version ? Number(version) : undefined,
    decisionId: id?.trim() || undefined,
    error: outcome ? outcome === 'failed' : undefined,
    purpose: (purpose || undefined) as LogQuery['purpose'],
    since: timeOf(since),
    until: timeOf(until),
  };
}

/** The rest of the filter, as tests that a row of that query must pass. */
export async function toRowTests(
  client: DecisionClient,
  filter: Filter,
  query: LogQuery,
): Promise<((row: LogRow) => boolean)[]> {
  const { figure, of, verdict, without, question, label, answer, answers, audits } = filter;
  const { decisionName = '', since, until } = query;
  const counted =
    figure && (await countedIn(client, decisionName, { since, until }, figure as FigureName, of || undefined));
  const hasAnswer = (row: LogRow): boolean =>
    answersOf(row).some(
      (each) =>
        (!question || each.question === question) &&
        (!label || isWritten(each.label, label)) &&
        (!answer || isWritten(each.verdict, answer)) &&
        (!answers || answers === (each.kept ? 'kept' : each.verdict === undefined ? 'refused' : 'uncertain')) &&
        (!audits || (isLiveAudit(row) && each.label !== undefined && each.verdict !== undefined)) &&
        (audits !== 'wrong' || each.label !== each.verdict),
    );
  return [
    counted && ((row: LogRow) => counted.has(row)),
    verdict && (({ gate }: LogRow) => gate?.verdict === verdict),
    without && ((row: LogRow) => row[without === 'provider' ? without : 'decisionName'] === undefined),
    (question || label || answer || answers || audits) && hasAnswer,
  ].filter((test) => typeof test === 'function');
}

function isWritten(label: Label | undefined, text: string): boolean {
  return label !== undefined && labelText(label) === text;
}

export function isFiltered(filter: Filter): boolean {
  return Object.values(filter).some(Boolean);
}

/** A figure's list leads with its calls, so its form stays shut. */
export function filterForm(filter: Filter): Content {
  const { figure, of } = filter;
  const field = (title: string, name: string, type = 'text'): Markup =>
    html`<label>${title} <input type="${type}" name="${name}" value="${filter[name]}" dir="auto"></label>`;
  // A date box would show an age or a time as empty.
  const time = (title: string, name: string): Markup =>
    field(title, name, /^(\d{4}-\d\d-\d\d)?$/.test(filter[name] ?? '') ? 'date' : 'text');
  const choice = (title: string, name: keyof typeof CHOICES): Markup =>
    select(title, name, [['', '–'], ...CHOICES[name].map((value) => [value, value] as const)], filter[name]);
  const inForce = Object.entries(filter).filter(
    ([name, value]) => figure && value && name !== 'figure' && name !== 'of',
  );
  return html`${figure && notice(html`Among ${FIGURES[figure as FigureName]}. ${link('See the decision', 'decision', { name: filter.decision })}`)}
<details ${isFiltered(filter) && !figure && 'open'}><summary>Filter${inForce.map(([name, value], at) => html`${at > 0 ? ',' : ':'} <small>${name}</small> <bdi>${value}</bdi>`)}</summary><form class="bar">
${field('Decision', 'decision')}${field('Version', 'version', 'number')}${field('Provider', 'provider')}${field('Model', 'model')}${field('Subject', 'subject')}${field('Call id', 'id')}
${time('From', 'since')}${time('Before', 'until')}${choice('Outcome', 'outcome')}${choice('Purpose', 'purpose')}${choice('Gate’s verdict', 'verdict')}${choice('With no', 'without')}
${field('Question', 'question')}${field('Model said', 'answer')}${field('Label', 'label')}${choice('Answers', 'answers')}${choice('Audits', 'audits')}
${figure && hiddenFields({ figure, of })}<button>Show</button>${isFiltered(filter) && link('Clear', 'calls')}</form></details>`;
}
