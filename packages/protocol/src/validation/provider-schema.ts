import * as z from 'zod/mini';
import { actionsSchema } from '../plumbing/actions';
import { nameSchema } from '../plumbing/name';
import { closedObject, functionSchema } from '../plumbing/schema-parts';

const limit = z.optional(z.int().check(z.gte(1)));
const limits = {
  maxQuestions: limit,
  maxOptions: z.optional(z.int().check(z.gte(2))),
  maxStateTokens: limit,
  imageTypes: z.optional(z.array(z.string())),
  maxImages: limit,
  maxImageBytes: limit,
  maxImagePixels: limit,
  maxImageSide: limit,
  maxImageTiles: limit,
};

export const limitsSchema: z.ZodMiniType<object> = closedObject(limits);

/** What a provider must declare. */
export const providerSchema: z.ZodMiniType<{ readonly id: string }> = z.object({
  id: nameSchema.check(z.refine((id) => id !== 'auto' && id !== 'none', 'must not be "auto" or "none"')),
  models: z.array(z.string()),
  price: z.object({ actions: actionsSchema, costUsd: z.optional(functionSchema) }),
  abilities: closedObject({
    questions: z.array(z.enum(['odds', 'choice', 'score'])),
    ...limits,
    images: z.optional(z.boolean()),
    regions: z.optional(z.array(z.string())),
    zeroRetention: z.optional(z.boolean()),
    weakAnswers: z.optional(z.boolean()),
    booleanAnswers: z.optional(z.boolean()),
    readsNamedPart: z.optional(z.boolean()),
    forModel: z.optional(functionSchema),
  }),
  decide: functionSchema,
  whyDisabled: z.optional(functionSchema),
});
