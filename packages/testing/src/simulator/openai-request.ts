import * as z from 'zod/mini';

const breakpoint = { prompt_cache_breakpoint: z.nullish(z.strictObject({ mode: z.literal('explicit') })) };

const textPart = z.strictObject({ type: z.literal('input_text'), text: z.string(), ...breakpoint });

const part = z.discriminatedUnion('type', [
  textPart,
  z.strictObject({
    type: z.literal('input_image'),
    image_url: z.string().check(z.regex(/^(https?:\/\/|data:image\/(png|jpeg|webp|gif);base64,.)/)),
    detail: z.nullish(z.enum(['low', 'high', 'auto', 'original'])),
    ...breakpoint,
  }),
  z.strictObject({ type: z.literal('input_json'), data: z.union([z.looseObject({}), z.array(z.looseObject({}))]) }),
]);

function message(role: z.ZodMiniType<string>, parts: z.ZodMiniType<unknown>): z.ZodMiniType<unknown> {
  return z.looseObject({ role, content: z.union([z.string(), z.array(parts)]) });
}

const item = z.union([
  message(z.literal('user'), part),
  message(z.enum(['developer', 'system']), textPart),
  message(z.literal('assistant'), z.looseObject({ type: z.enum(['output_text', 'refusal']) })),
  z.looseObject({
    type: z.enum(['function_call', 'function_call_output', 'custom_tool_call', 'custom_tool_call_output']),
    call_id: z.string(),
  }),
]);

const common = {
  name: z.nullish(z.string()),
  instructions: z.union([z.string(), z.array(part).check(z.minLength(1))]),
};
const description = z.optional(z.string());

const question = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('predicate'), ...common }),
  z.strictObject({
    type: z.literal('choice'),
    ...common,
    choices: z
      .array(z.strictObject({ value: z.union([z.string(), z.boolean()]), description }))
      .check(z.minLength(2), z.maxLength(255)),
  }),
  z.strictObject({
    type: z.literal('score'),
    ...common,
    levels: z.array(z.strictObject({ label: z.string(), description })).check(z.minLength(2), z.maxLength(10)),
  }),
]);

export const requestSchema = z.strictObject({
  model: z.string(),
  input: z.union([z.string(), z.array(item)]),
  questions: z.array(question).check(z.minLength(1), z.maxLength(400)),
  safety_identifier: z.nullish(z.string().check(z.maxLength(128))),
  prompt_cache_key: z.nullish(z.string()),
  prompt_cache_options: z.nullish(
    z.strictObject({ mode: z.optional(z.enum(['implicit', 'explicit'])), ttl: z.optional(z.enum(['30m', '12h'])) }),
  ),
});

export type Request = z.infer<typeof requestSchema>;
export type Question = z.infer<typeof question>;
