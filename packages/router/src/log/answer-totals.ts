import { withoutUndefined } from '@decisions/protocol/internal';
import { isKept, verdictOf } from '../result/verdict';
import { fromStore } from '../store/outage';
import type { AnswerTotals, DecisionStore, LogFilter, LogPosition } from '../store/port';
import { readMatching } from './read-matching';
import type { LogRow } from './row';

const DAY_MS = 86_400_000;
const PAGE_SIZE = 1000;

/** Adds up answers in memory that grows with the kinds of answer, and not with their number. */
export class AnswerTally {
  readonly #byKind = new Map<string, AnswerTotals>();

  /** Evaluations, failures and erased rows count for nothing. */
  addRow(row: LogRow): void {
    if (row.purpose === 'evaluation') return;
    const { decisionVersion, sharedDefinition, provider = '', model, live } = row;
    const lastAtMs = Date.parse(row.at);
    for (const [question, answer] of Object.entries(row.answers ?? {})) {
      const verdict = verdictOf(answer);
      const isCompared = live !== undefined && verdict !== undefined && Object.hasOwn(live.verdicts, question);
      this.add(
        withoutUndefined({
          day: Math.floor(lastAtMs / DAY_MS),
          question,
          wording: row.wording?.[question],
          decisionVersion,
          sharedDefinition,
          liveVersion: live?.decisionVersion,
          provider,
          model,
          threshold: row.thresholds?.[question],
          calls: 1,
          kept: Number(isKept(answer)),
          refused: Number(answer.type === 'refused'),
          audits: Number(row.review === 'audit'),
          compared: Number(isCompared),
          agreed: Number(isCompared && live.verdicts[question] === verdict),
          lastAtMs,
        }),
      );
    }
  }

  add(totals: AnswerTotals): void {
    const { calls, kept, refused, audits, compared, agreed, lastAtMs, ...kind } = totals;
    const key = JSON.stringify(kind);
    const sum = this.#byKind.get(key);
    this.#byKind.set(
      key,
      sum
        ? {
            ...kind,
            calls: sum.calls + calls,
            kept: sum.kept + kept,
            refused: sum.refused + refused,
            audits: sum.audits + audits,
            compared: sum.compared + compared,
            agreed: sum.agreed + agreed,
            lastAtMs: Math.max(sum.lastAtMs, lastAtMs),
          }
        : totals,
    );
  }

  totals(): AnswerTotals[] {
    return [...this.#byKind.values()];
  }
}

/** Oldest first. */
export async function answerTotals(store: DecisionStore, filter: LogFilter): Promise<AnswerTotals[]> {
  const { countAnswers } = store;
  const totals = await (countAnswers
    ? fromStore(() => countAnswers.call(store, filter))
    : countByReading(store, filter));
  return totals.sort((a, b) => a.lastAtMs - b.lastAtMs);
}

async function countByReading(store: DecisionStore, filter: LogFilter): Promise<AnswerTotals[]> {
  const tally = new AnswerTally();
  let before: LogPosition | undefined;
  do {
    const page = await readMatching(store, filter, { limit: PAGE_SIZE, before });
    for (const { row } of page.rows) tally.addRow(row);
    before = page.next;
  } while (before);
  return tally.totals();
}
