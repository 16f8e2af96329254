// Which calls a figure counted. The report notes them as it counts, so a list of them cannot drift from the figure.
import type { AnswerTotals, LogRow } from '@decisions/router';
import { AnswerTally } from '@decisions/router/internal';

/** Of a group, of a gate, and of a shadow's question. */
export type FigureName =
  | ('answers' | 'audits')
  | ('allow' | 'ask' | 'deny' | 'failed' | 'allowedAudits' | 'dangerous')
  | ('compared' | 'differed' | 'onlyLiveRight' | 'onlyShadowRight');

/** Collects the calls of one figure, or by default of none. */
export class Counted {
  readonly #ids = new Set<string>();
  #countsTotals: ((totals: AnswerTotals) => boolean) | undefined;

  /** `of` is a group's `groupKeyOf`, or a shadow's question. A gate's figures have none. */
  constructor(
    readonly figure?: FigureName,
    readonly of?: string,
  ) {}

  addAudit(figure: FigureName, decisionId: string, of?: string): void {
    if (figure === this.figure && of === this.of) this.#ids.add(decisionId);
  }

  /** For a figure that adds up the store's totals, and so sees no rows. */
  addTotals(figure: FigureName, counts: (totals: AnswerTotals) => boolean, of?: string): void {
    if (figure === this.figure && of === this.of) this.#countsTotals = counts;
  }

  /** The row must be of the report's decision and period. */
  has(row: LogRow): boolean {
    if (!this.#countsTotals) return this.#ids.has(row.decisionId);
    const tally = new AnswerTally();
    tally.addRow(row);
    return tally.totals().some(this.#countsTotals);
  }
}
