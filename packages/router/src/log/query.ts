import { ERROR_CODES, nameSchema } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { PURPOSES, type Purpose } from '../model/options';
import type { Owner } from '../model/owner';
import type { LoggedError } from '../model/stored/row';
import { versionSchema } from '../request/options';
import type { LogFilter } from '../store/port';

export const DEFAULT_LIMIT = 50;
export const MAX_LIMIT = 1000;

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
