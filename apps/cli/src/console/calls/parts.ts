import type { LogRow } from '@decisions/sdk';
import { html } from 'hono/html';
import { count, countOf } from '../../describe/count';
import { type Content, type Markup, named } from '../../view/markup';
import { link } from '../controls';

export function decisionLink({ decisionName: name, decisionVersion }: LogRow): Content {
  return name ? html`${link(named(name), 'decision', { name })}${decisionVersion && ` v${decisionVersion}`}` : '–';
}

export function balanceLine(balance: number | null): Markup {
  if (balance === null) return html`The org is unmetered, since it has never been given credits.`;
  if (balance > 0) return html`The org’s balance is <b>${countOf(balance, 'action')}</b>.`;
  return html`<b class="bad">The org’s balance is ${countOf(balance, 'action')}.</b> Top it up with <code>decisions credits add</code>.`;
}

export function took(durationMs: number): string {
  return `${count(Math.round(durationMs))} ms`;
}
