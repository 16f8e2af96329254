import { ERROR_CODES, nameSchema } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { PURPOSES } from '../model/options';
import type { Owner } from '../model/owner';
import type { LoggedError } from '../model/stored/row';
import { versionSchema } from '../request/options';
import type { DecisionStore, LogFilter, LogPosition, StoredRow } from '../store/port';
import { fromStore } from '../store/store-error';

export const DEFAULT_LIMIT = 50;
export const MAX_LIMIT = 1000;

export interface LogQuery extends Omit<LogFilter, keyof Owner | 'sinceMs' | 'untilMs'> {
  /** Every agent of the org, in place of this client's own. */
  readonly allAgents?: boolean | undefined;
  /** At or after. */
  readonly since?: Date | undefined;
  /** Before. */
  readonly until?: Date | undefined;
  /** Whether the call failed, or the code that it failed with. */
  readonly error?: boolean | LoggedError['code'] | undefined;
}

export const dateSchema = z.date('must be a valid Date');
const name = z.optional(nameSchema);
export const limitSchema = z.optional(z.int().check(z.gte(1), z.lte(MAX_LIMIT)));
export const periodShape = { since: z.optional(dateSchema), until: z.optional(dateSchema) };
export const queryShape = {
  allAgents: z.optional(z.boolean()),
  ...periodShape,
  provider: name,
  decisionName: name,
  decisionId: name,
  decisionVersion: z.optional(versionSchema),
  model: name,
  subject: name,
  purpose: z.optional(z.enum(PURPOSES)),
  error: z.optional(z.literal([true, false, 'aborted', ...ERROR_CODES])),
};

export function toFilter({ org, agent }: Owner, { allAgents, since, until, ...fields }: LogQuery): LogFilter {
  return { ...fields, org, agent: allAgents ? undefined : agent, sinceMs: since?.getTime(), untilMs: until?.getTime() };
}

/** Newest first. `next` is where the next page starts, and is absent on the last. */
export async function readPage(
  store: DecisionStore,
  filter: LogFilter,
  { limit, before }: Parameters<DecisionStore['readLog']>[1],
): Promise<{ readonly rows: StoredRow[]; readonly next: LogPosition | undefined }> {
  // One more than the limit shows whether there is a next page.
  const found = await fromStore(() => store.readLog(filter, { limit: limit + 1, before }));
  return { rows: found.slice(0, limit), next: found.length > limit ? positionOf(found[limit - 1]) : undefined };
}

export function positionOf(stored: StoredRow | undefined): LogPosition | undefined {
  return stored && { atMs: Date.parse(stored.row.at), seq: stored.seq };
}
