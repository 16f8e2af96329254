import { closedObject, nameSchema, parseInput, sleep, withoutUndefined } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Scope } from '../client/scope';
import { signalSchema } from '../request/options';
import { matchesAddedFields } from '../store/matches-filter';
import { fromStore } from '../store/outage';
import type { AnswerTotals, StoredRow } from '../store/port';
import { answerTotals } from './answer-totals';
import { type EraseTarget, erase } from './erase';
import {
  DEFAULT_LIMIT,
  dateSchema,
  type LogQuery,
  limitSchema as limit,
  MAX_LIMIT,
  queryShape,
  toFilter,
} from './query';
import { readMatching } from './read-matching';
import type { LogRow } from './row';
import { type DecisionUsageRow, type UsageRow, usageByDay, usageByDecision } from './usage';

const POLL_MS = 500;

export interface LogPage {
  readonly rows: readonly LogRow[];
  /** The `cursor` of the next page. Absent on the last. */
  readonly next?: string;
}

export interface Logs {
  /** Newest first. `limit` is from 1 to 1,000; default 50. */
  list(
    query?: LogQuery & { readonly limit?: number | undefined; readonly cursor?: string | undefined },
  ): Promise<LogPage>;
  /** The last `limit` rows, oldest first, and then each new one, until `signal` aborts or the loop is left. */
  follow(
    query?: LogQuery & { readonly limit?: number | undefined; readonly signal?: AbortSignal | undefined },
  ): AsyncIterable<LogRow>;
  /** Totals for each agent and decision name, over the whole period. */
  usage(query: LogQuery & { readonly by: 'decision' }): Promise<DecisionUsageRow[]>;
  /** Totals by day, agent and provider. */
  usage(query?: LogQuery & { readonly by?: 'day' | undefined }): Promise<UsageRow[]>;
  /** The same. A wrapper's `(query) => logs.usage(query)` needs an overload that takes whatever the others do. */
  usage(query?: LogQuery): Promise<UsageRow[]>;
  /** Counts the answers of one decision's live calls and shadows, by day and by who gave them. */
  answers(query: Pick<LogQuery, 'since' | 'until'> & { readonly decisionName: string }): Promise<AnswerTotals[]>;
  /**
   * Removes one person's data, or everyone's, from the rows and the cache of every agent of the org.
   * What was charged stays. Returns how many rows it erased.
   */
  erase(target: EraseTarget): Promise<number>;
  /** Deletes the rows before `until`, and returns how many. Balances do not change. Labelled rows go only with `labels`. */
  prune(
    query: Pick<LogQuery, 'allAgents'> & { readonly until: Date; readonly labels?: boolean | undefined },
  ): Promise<number>;
}

const cursor = z.optional(z.string().check(z.regex(/^\d{1,15}\.\d{1,15}$/, 'must be the next of an earlier page')));
const listSchema = closedObject({ ...queryShape, limit, cursor });
const followSchema = closedObject({ ...queryShape, limit, signal: signalSchema });
const usageSchema = closedObject({ ...queryShape, by: z.optional(z.enum(['day', 'decision'])) });
const pruneSchema = closedObject({
  allAgents: queryShape.allAgents,
  until: dateSchema,
  labels: z.optional(z.boolean()),
});
const answersSchema = closedObject({ decisionName: nameSchema, since: queryShape.since, until: queryShape.until });

export function logsOf(scope: Scope): Logs {
  const { org } = scope;
  const { store, report } = scope.services;

  return {
    async list(input = {}) {
      const { limit = DEFAULT_LIMIT, cursor, ...query } = parseInput(listSchema, input, ['query']);
      const [atMs, seq = 0] = cursor?.split('.').map(Number) ?? [];
      const before = atMs === undefined ? undefined : { atMs, seq };
      const { rows, next } = await readMatching(store, toFilter(scope, query), { limit, before });
      return withoutUndefined({
        rows: rows.map(({ row }) => withoutSample(row)),
        next: next && `${next.atMs}.${next.seq}`,
      });
    },

    async *follow(input = {}) {
      const { limit = DEFAULT_LIMIT, signal, ...query } = parseInput(followSchema, input, ['query']);
      const filter = toFilter(scope, query);
      let afterSeq = await fromStore(() => store.lastSeq(org));
      const recent = await readMatching(store, filter, { limit });
      for (const { seq, row } of recent.rows.reverse()) if (seq <= afterSeq) yield withoutSample(row);
      while (!signal?.aborted) {
        let found: StoredRow[] = [];
        let end = afterSeq;
        try {
          const lastSeq = await store.lastSeq(org);
          found = await store.tailLog(filter, { limit: MAX_LIMIT, afterSeq });
          end = lastSeq;
        } catch (error) {
          report('The log could not be read, and will be tried again', error);
        }
        for (const { row } of found) if (matchesAddedFields(row, filter)) yield withoutSample(row);
        afterSeq = found.at(-1)?.seq ?? Math.max(afterSeq, end);
        if (found.length < MAX_LIMIT) await sleep(POLL_MS, signal);
      }
    },

    async usage(input: unknown = {}) {
      const { by, ...query } = parseInput(usageSchema, input, ['query']);
      return (await (by === 'decision' ? usageByDecision : usageByDay)(store, toFilter(scope, query))) as never;
    },

    answers: async (input) => answerTotals(store, toFilter(scope, parseInput(answersSchema, input, ['query']))),

    erase: (target) => erase(scope, target),

    async prune(input) {
      const { labels = false, ...query } = parseInput(pruneSchema, input, ['query']);
      return fromStore(() => store.pruneLog(toFilter(scope, query), { keepLabelled: !labels }));
    },
  };
}

/** Logs are often shipped elsewhere, and `logState` alone says how much of a state goes with them. */
function withoutSample({ sample, cacheKey, ...row }: LogRow): LogRow {
  return row;
}
