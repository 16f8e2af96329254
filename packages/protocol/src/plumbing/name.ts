import * as z from 'zod/mini';

const MAX_LENGTH = 200;

/** Names are keys in stores and caches, so two that differ must stay different in any database. */
export const nameSchema: z.ZodMiniType<string> = z.string().check(
  z.minLength(1),
  z.refine((name) => name.length <= MAX_LENGTH, `must have at most ${MAX_LENGTH} characters`),
  z.refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), 'must not hold control characters or lone surrogates'),
);
