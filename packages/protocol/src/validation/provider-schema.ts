import * as z from 'zod/mini';
import { actionsSchema } from '../plumbing/actions';
import { nameSchema } from '../plumbing/name';
import { closedObject, functionSchema } from '../plumbing/schema-parts';

/** What a provider must declare. */
export const providerSchema: z.ZodMiniType<{ readonly id: string }> = z.object({
  id: nameSchema.check(z.refine((id) => id !== 'auto' && id !== 'none', 'must not be "auto" or "none"')),
  models: z.array(z.string()),
  price: z.object({ actions: actionsSchema, costUsd: z.optional(functionSchema) }),
  abilities: closedObject({
    questions: z.array(z.enum(['odds', 'choice', 'score'])),
    maxOptions: z.optional(z.int().check(z.gte(2))),
    images: z.optional(z.boolean()),
    regions: z.optional(z.array(z.string())),
    zeroRetention: z.optional(z.boolean()),
    weakAnswers: z.optional(z.boolean()),
    booleanAnswers: z.optional(z.boolean()),
  }),
  decide: functionSchema,
  whyDisabled: z.optional(functionSchema),
});
