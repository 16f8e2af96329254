import * as z from 'zod/mini';

// Amounts are whole millionths inside, so that sums are exact.
const MICRO_PER_ACTION = 1_000_000;
const MAX_ACTIONS = 1_000_000_000;

export function toMicro(actions: number): number {
  return Math.round(actions * MICRO_PER_ACTION);
}

export function toActions(microActions: number): number {
  return microActions / MICRO_PER_ACTION;
}

export const actionsSchema: z.ZodMiniType<number> = z.number().check(
  z.gte(0),
  z.lte(MAX_ACTIONS),
  z.refine(
    (actions) => Math.abs(toActions(toMicro(actions)) - actions) <= actions * 1e-12,
    'must be a whole number of millionths of an action',
  ),
);
