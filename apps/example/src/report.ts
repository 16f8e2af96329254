import type { DecisionAnswer } from '@decisions/sdk';
import Table from 'cli-table3';
import { isSimulated, printable } from './from-command';
import { percent } from './percent';
import type { Ticket } from './tickets';
import { DEFAULT_THRESHOLD, type Triaged } from './triage';

const MAX_TEXT_LENGTH = 90;
// Laying out one table takes time that grows with the square of its rows.
const ROWS_PER_TABLE = 200;

export type Outcome = Ticket & Triaged;

export function report(outcomes: readonly Outcome[]): string {
  const tables: string[] = [];
  for (let start = 0; start < outcomes.length; start += ROWS_PER_TABLE) {
    const table = new Table({
      head: ['File row', 'Ticket', 'Refund', 'Team', 'Frustration', 'Answered by', 'Goes to'],
      colWidths: [null, 34, 9, 14, 14, 13, 20],
      wordWrap: true,
      style: { head: [], border: [] },
    });
    table.push(...outcomes.slice(start, start + ROWS_PER_TABLE).map(cells));
    tables.push(table.toString());
  }
  const people = outcomes.filter(({ escalation }) => escalation).length;
  const summary = `${outcomes.length - people} sent to a team, ${people} to a person.`;
  return [
    ...tables,
    `A ticket goes to a person when the model is under ${percent(DEFAULT_THRESHOLD)} sure of its team or of a refund.`,
    outcomes.some(({ result }) => isSimulated(result?.model)) ? `${summary} The answers are SIMULATED.` : summary,
  ].join('\n');
}

export function describeSpending(outcomes: readonly Outcome[], balance: number | null): string {
  const results = outcomes.flatMap(({ result }) => result ?? []);
  const spent = Number(results.reduce((total, { actions }) => total + actions, 0).toFixed(6));
  const hits = results.filter(({ cached }) => cached).length;
  return [
    `Ran the named decision ${results[0]?.decisionName}, version ${results[0]?.decisionVersion}.`,
    `Credits spent: ${spent} actions. Balance: ${balance ?? 'unmetered'}. Cache hits, which are free: ${hits}.`,
  ].join('\n');
}

function cells({ row, text, result, escalation }: Outcome): string[] {
  const answers: Partial<Record<string, DecisionAnswer>> = result?.answers ?? {};
  const team = answers.team?.type === 'choice' ? answers.team.choice : '';
  const source = result
    ? [result.provider, result.rule, result.cached ? 'cached' : '', isSimulated(result.model) ? 'SIMULATED' : '']
    : [];
  return [
    String(row),
    shorten(printable(text)),
    describe(answers.refund),
    describe(answers.team),
    describe(answers.frustration),
    source.filter(Boolean).join('\n'),
    escalation ? `a person: ${printable(escalation)}` : team,
  ];
}

function describe(answer: DecisionAnswer | undefined): string {
  if (!answer) return '-';
  if (answer.type === 'refused') return 'refused';
  if (answer.type === 'odds') return percent(answer.odds);
  const ranked = Object.entries(answer.probabilities ?? {}).sort(([, a], [, b]) => b - a);
  const lines = ranked.filter(([, share]) => share >= 0.05).map(([label, share]) => `${label} ${percent(share)}`);
  return lines.join('\n') || (answer.type === 'choice' ? answer.choice : answer.level);
}

function shorten(text: string): string {
  return text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH - 1).toWellFormed()}…` : text;
}
