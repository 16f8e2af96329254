import {
  closedObject,
  ERROR_CODES,
  nameSchema,
  parseInput,
  sleep,
  toActions,
  withoutUndefined,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Scope } from '../client/scope';
import { signalSchema } from '../request/options';
import { fromStore } from '../store/outage';
import type { LogFilter, StoredRow, UsageTotals } from '../store/port';
import type { LoggedError, LogRow } from './row';

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 1000;
const POLL_MS = 500;
const DAY_MS = 86_400_000;

export interface LogQuery {
  /** Every agent of the org, in place of this client's own. */
  readonly allAgents?: boolean | undefined;
  /** At or after. */
  readonly since?: Date | undefined;
  /** Before. */
  readonly until?: Date | undefined;
  readonly provider?: string | undefined;
  readonly decisionName?: string | undefined;
  readonly decisionId?: string | undefined;
  /** Whether the call failed, or the code that it failed with. */
  readonly error?: boolean | LoggedError['code'] | undefined;
}

export interface LogPage {
  readonly rows: readonly LogRow[];
  /** The `cursor` of the next page. Absent on the last. */
  readonly next?: string;
}

export interface UsageRow {
  /** In UTC, as `2026-12-31`. */
  readonly day: string;
  readonly agent: string;
  /** Absent for calls that failed before they reached one. */
  readonly provider?: string;
  readonly calls: number;
  readonly cached: number;
  readonly failed: number;
  /** The total of those that providers reported. */
  readonly inputTokens: number;
  readonly actions: number;
  /** Absent if any answer's cost is unknown. */
  readonly costUsd?: number;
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
  /** Totals by day, agent and provider. */
  usage(query?: LogQuery): Promise<UsageRow[]>;
  /** Deletes the rows before `until`, and returns how many. Balances do not change. */
  prune(query: Pick<LogQuery, 'allAgents'> & { readonly until: Date }): Promise<number>;
}

const date = z.date('must be a valid Date');
const name = z.optional(nameSchema);
const limit = z.optional(z.int().check(z.gte(1), z.lte(MAX_LIMIT)));
const queryShape = {
  allAgents: z.optional(z.boolean()),
  since: z.optional(date),
  until: z.optional(date),
  provider: name,
  decisionName: name,
  decisionId: name,
  error: z.optional(z.literal([true, false, 'aborted', ...ERROR_CODES])),
};
const cursor = z.optional(z.string().check(z.regex(/^\d{1,15}\.\d{1,15}$/, 'must be the next of an earlier page')));
const listSchema = closedObject({ ...queryShape, limit, cursor });
const followSchema = closedObject({ ...queryShape, limit, signal: signalSchema });
const usageSchema = closedObject(queryShape);
const pruneSchema = closedObject({ allAgents: queryShape.allAgents, until: date });

export function logsOf({ org, agent, services: { store, report } }: Scope): Logs {
  const toFilter = ({ allAgents, since, until, provider, decisionName, decisionId, error }: LogQuery): LogFilter => ({
    org,
    agent: allAgents ? undefined : agent,
    sinceMs: since?.getTime(),
    untilMs: until?.getTime(),
    provider,
    decisionName,
    decisionId,
    error,
  });

  return {
    async list(input = {}) {
      const { limit = DEFAULT_LIMIT, cursor, ...query } = parseInput(listSchema, input, ['query']);
      const [atMs, seq = 0] = cursor?.split('.').map(Number) ?? [];
      const before = atMs === undefined ? undefined : { atMs, seq };
      const found = await fromStore(() => store.readLog(toFilter(query), { limit: limit + 1, before }));
      const last = found.length > limit ? found[limit - 1] : undefined;
      return withoutUndefined({
        rows: found.slice(0, limit).map(({ row }) => row),
        next: last && `${Date.parse(last.row.at)}.${last.seq}`,
      });
    },

    async *follow(input = {}) {
      const { limit = DEFAULT_LIMIT, signal, ...query } = parseInput(followSchema, input, ['query']);
      const filter = toFilter(query);
      let afterSeq = await fromStore(() => store.lastSeq(org));
      const recent = await fromStore(() => store.readLog(filter, { limit }));
      for (const { seq, row } of recent.reverse()) if (seq <= afterSeq) yield row;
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
        for (const { row } of found) yield row;
        afterSeq = found.at(-1)?.seq ?? Math.max(afterSeq, end);
        if (found.length < MAX_LIMIT) await sleep(POLL_MS, signal);
      }
    },

    async usage(input = {}) {
      const filter = toFilter(parseInput(usageSchema, input, ['query']));
      const totals = await fromStore(() => store.usage(filter));
      const byName = (a: string | undefined, b: string | undefined): number => (a ?? '').localeCompare(b ?? '');
      return totals
        .sort((a, b) => a.day - b.day || byName(a.agent, b.agent) || byName(a.provider, b.provider))
        .map(usageRow);
    },

    async prune(input) {
      const filter = toFilter(parseInput(pruneSchema, input, ['query']));
      return fromStore(() => store.pruneLog(filter));
    },
  };
}

function usageRow({ day, microActions, costUsd, unpriced, ...totals }: UsageTotals): UsageRow {
  return withoutUndefined({
    day: new Date(day * DAY_MS).toISOString().slice(0, 10),
    ...totals,
    actions: toActions(microActions),
    costUsd: unpriced > 0 ? undefined : costUsd,
  });
}
