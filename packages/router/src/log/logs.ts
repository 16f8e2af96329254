import {
  closedObject,
  ERROR_CODES,
  nameSchema,
  parseInput,
  sleep,
  withoutUndefined,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { Scope } from '../client/scope';
import { signalSchema, versionSchema } from '../request/options';
import { PURPOSES, type Purpose } from '../request/tags';
import { matchesAddedFields } from '../store/matches-filter';
import { fromStore } from '../store/outage';
import type { LogFilter, StoredRow } from '../store/port';
import { type EraseTarget, erase } from './erase';
import { readMatching } from './read-matching';
import type { LoggedError, LogRow } from './row';
import { type DecisionUsageRow, type UsageRow, usageByDay, usageByDecision } from './usage';

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 1000;
const POLL_MS = 500;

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
  readonly decisionVersion?: number | undefined;
  /** As the provider reported it. */
  readonly model?: string | undefined;
  readonly subject?: string | undefined;
  readonly purpose?: Purpose | undefined;
  /** Whether the call failed, or the code that it failed with. */
  readonly error?: boolean | LoggedError['code'] | undefined;
}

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
  /**
   * Removes state, answers, subject and metadata from one person's rows, or from all, across every agent of the org.
   * What was charged stays. Returns how many rows it erased.
   */
  erase(target: EraseTarget): Promise<number>;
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
  decisionVersion: z.optional(versionSchema),
  model: name,
  subject: name,
  purpose: z.optional(z.enum(PURPOSES)),
  error: z.optional(z.literal([true, false, 'aborted', ...ERROR_CODES])),
};
const cursor = z.optional(z.string().check(z.regex(/^\d{1,15}\.\d{1,15}$/, 'must be the next of an earlier page')));
const listSchema = closedObject({ ...queryShape, limit, cursor });
const followSchema = closedObject({ ...queryShape, limit, signal: signalSchema });
const usageSchema = closedObject({ ...queryShape, by: z.optional(z.enum(['day', 'decision'])) });
const pruneSchema = closedObject({ allAgents: queryShape.allAgents, until: date });

export function logsOf(scope: Scope): Logs {
  const { org, agent } = scope;
  const { store, report } = scope.services;
  const toFilter = ({ allAgents, since, until, ...fields }: LogQuery): LogFilter => ({
    ...fields,
    org,
    agent: allAgents ? undefined : agent,
    sinceMs: since?.getTime(),
    untilMs: until?.getTime(),
  });

  return {
    async list(input = {}) {
      const { limit = DEFAULT_LIMIT, cursor, ...query } = parseInput(listSchema, input, ['query']);
      const [atMs, seq = 0] = cursor?.split('.').map(Number) ?? [];
      const before = atMs === undefined ? undefined : { atMs, seq };
      const { rows, next } = await readMatching(store, toFilter(query), { limit, before });
      return withoutUndefined({ rows: rows.map(({ row }) => row), next: next && `${next.atMs}.${next.seq}` });
    },

    async *follow(input = {}) {
      const { limit = DEFAULT_LIMIT, signal, ...query } = parseInput(followSchema, input, ['query']);
      const filter = toFilter(query);
      let afterSeq = await fromStore(() => store.lastSeq(org));
      const recent = await readMatching(store, filter, { limit });
      for (const { seq, row } of recent.rows.reverse()) if (seq <= afterSeq) yield row;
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
        for (const { row } of found) if (matchesAddedFields(row, filter)) yield row;
        afterSeq = found.at(-1)?.seq ?? Math.max(afterSeq, end);
        if (found.length < MAX_LIMIT) await sleep(POLL_MS, signal);
      }
    },

    async usage(input: unknown = {}) {
      const { by, ...query } = parseInput(usageSchema, input, ['query']);
      return (await (by === 'decision' ? usageByDecision : usageByDay)(store, toFilter(query))) as never;
    },

    erase: (target) => erase(scope, target),

    async prune(input) {
      const filter = toFilter(parseInput(pruneSchema, input, ['query']));
      return fromStore(() => store.pruneLog(filter));
    },
  };
}
