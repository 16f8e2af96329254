import { closedObject, nameSchema, parseInput, sleep, withoutUndefined } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Report } from '../model/faults';
import type { Owner } from '../model/owner';
import type { LogRow } from '../model/stored/row';
import type { AnswerTotals } from '../model/stored/totals';
import { signalSchema } from '../request/options';
import type { StoredRow } from '../store/port';
import { fromStore } from '../store/store-error';
import { type EraseParts, type EraseTarget, erase } from './erase';
import {
  DEFAULT_LIMIT,
  dateSchema,
  type LogQuery,
  limitSchema,
  MAX_LIMIT,
  periodShape,
  queryShape,
  readPage,
  toFilter,
} from './query';
import { type DecisionUsageRow, prunedUntil, type UsageRow, usageByDay, usageByDecision } from './usage';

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
  /** The time from which the agent's log has lost no row to a prune or an eviction. Absent if it has lost none. */
  completeSince(query?: Pick<LogQuery, 'decisionName'>): Promise<Date | undefined>;
  /**
   * Counts the answers of one decision's live calls and shadows, by day and by who gave them, oldest first.
   * `withErased` adds an entry for each day's erased calls, and `withGate` entries for a gate's verdicts.
   */
  answers(
    query: Pick<LogQuery, 'since' | 'until'> & {
      readonly decisionName: string;
      readonly withErased?: boolean | undefined;
      readonly withGate?: boolean | undefined;
    },
  ): Promise<AnswerTotals[]>;
  /**
   * Removes one person's data, or everyone's, from the rows and the cache of every agent of the org.
   * What was charged stays. Returns how many rows it erased.
   */
  erase(target: EraseTarget): Promise<number>;
  /** Deletes the rows before `until`, and returns how many. Balances and daily totals stay. Labelled rows go only with `labels`. */
  prune(
    query: Pick<LogQuery, 'allAgents'> & { readonly until: Date; readonly labels?: boolean | undefined },
  ): Promise<number>;
}

const cursor = z.optional(z.string().check(z.regex(/^\d{1,15}\.\d{1,15}$/, 'must be the next of an earlier page')));
const listSchema = closedObject({ ...queryShape, limit: limitSchema, cursor });
const followSchema = closedObject({ ...queryShape, limit: limitSchema, signal: signalSchema });
const usageSchema = closedObject({ ...queryShape, by: z.optional(z.enum(['day', 'decision'])) });
const pruneSchema = closedObject({
  allAgents: queryShape.allAgents,
  until: dateSchema,
  labels: z.optional(z.boolean()),
});
const completeSchema = closedObject({ decisionName: queryShape.decisionName });
const answersSchema = closedObject({
  decisionName: nameSchema,
  ...periodShape,
  withErased: z.optional(z.boolean()),
  withGate: z.optional(z.boolean()),
});

export function logsOf(owner: Owner, parts: EraseParts, report: Report): Logs {
  const { org } = owner;
  const { store } = parts;

  return {
    async list(input = {}) {
      const { limit = DEFAULT_LIMIT, cursor, ...query } = parseInput(listSchema, input, ['query']);
      const [atMs, seq = 0] = cursor?.split('.').map(Number) ?? [];
      const before = atMs === undefined ? undefined : { atMs, seq };
      const { rows, next } = await readPage(store, toFilter(owner, query), { limit, before });
      return withoutUndefined({ rows: rows.map(({ row }) => shown(row)), next: next && `${next.atMs}.${next.seq}` });
    },

    async *follow(input = {}) {
      const { limit = DEFAULT_LIMIT, signal, ...query } = parseInput(followSchema, input, ['query']);
      const filter = toFilter(owner, query);
      let afterSeq = await fromStore(() => store.lastSeq(org));
      const recent = await readPage(store, filter, { limit });
      for (const { seq, row } of recent.rows.reverse()) if (seq <= afterSeq) yield shown(row);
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
        for (const { row } of found) yield shown(row);
        afterSeq = found.at(-1)?.seq ?? Math.max(afterSeq, end);
        if (found.length < MAX_LIMIT) await sleep(POLL_MS, signal);
      }
    },

    async usage(input: unknown = {}) {
      const { by, ...query } = parseInput(usageSchema, input, ['query']);
      return (await (by === 'decision' ? usageByDecision : usageByDay)(store, toFilter(owner, query))) as never;
    },

    async completeSince(input = {}) {
      const { decisionName } = parseInput(completeSchema, input, ['query']);
      const sinceMs = prunedUntil(await fromStore(() => store.dailyTotals({ ...owner, decisionName })));
      return sinceMs === undefined ? undefined : new Date(sinceMs);
    },

    async answers(input) {
      const { withErased, withGate, ...query } = parseInput(answersSchema, input, ['query']);
      const totals = await fromStore(() => store.countAnswers(toFilter(owner, query)));
      return totals
        .filter(({ erased, gate }) => (withErased || !erased) && (withGate || !gate))
        .sort((a, b) => a.lastAtMs - b.lastAtMs);
    },

    erase: (target) => erase(org, parts, target),

    async prune(input) {
      const { labels = false, ...query } = parseInput(pruneSchema, input, ['query']);
      return fromStore(() => store.pruneLog(toFilter(owner, query), { keepLabelled: !labels }));
    },
  };
}

/** Logs are often shipped elsewhere, and `logState` alone says how much of a state goes with them. */
function shown({ sample, cacheKey, ...row }: LogRow): LogRow {
  return row;
}
