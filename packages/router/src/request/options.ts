import { closedObject, isRecord, keyed, nameSchema } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { GateSettings } from '../model/gate';
import { type AskOptions, LOG_STATES } from '../model/options';
import type { DecisionPolicy } from '../model/policy';

const MAX_METADATA_KEYS = 16;
const MAX_KEY_CHARACTERS = 64;
const MAX_VALUE_CHARACTERS = 512;

const metadataValue = z
  .string()
  .check(
    z.refine((text) => text.length <= MAX_VALUE_CHARACTERS, `must have at most ${MAX_VALUE_CHARACTERS} characters`),
  );

// The count comes first, so that a huge object is not copied.
const metadata = z.pipe(
  z.custom(
    (members) => !isRecord(members) || Object.keys(members).length <= MAX_METADATA_KEYS,
    `must have at most ${MAX_METADATA_KEYS} keys`,
  ),
  keyed(metadataValue).check(
    z.refine(
      (members) => Object.keys(members).every((key) => key.length <= MAX_KEY_CHARACTERS),
      `must have keys of at most ${MAX_KEY_CHARACTERS} characters`,
    ),
  ),
);

const text = z.optional(z.string().check(z.minLength(1)));
// Infinity is a number to clamp like any other.
const clampable = z.custom<number>((value) => typeof value === 'number' && !Number.isNaN(value), 'must be a number');

export const shareSchema: z.ZodMiniType<number> = z.number().check(z.gte(0), z.lte(1));
export const usdSchema: z.ZodMiniType<number> = z.number().check(z.gte(0), z.lte(1e9));
const reviewSchema = closedObject({ auditRate: z.optional(shareSchema) });

export const settingsShape = {
  provider: text,
  model: text,
  fallback: text,
  region: z.optional(z.literal('eu')),
  zeroRetention: z.optional(z.boolean()),
  minConfidence: z.optional(shareSchema),
  timeoutMs: z.optional(clampable),
  retries: z.optional(z.int('must be a whole number from 0 to 5').check(z.gte(0), z.lte(5))),
  hedgeAfterMs: z.optional(z.number().check(z.gte(0))),
  cache: z.optional(closedObject({ ttlSeconds: clampable.check(z.refine((ttl) => ttl >= 0, 'must not be negative')) })),
  logState: z.optional(z.enum(LOG_STATES)),
  review: z.optional(
    z.union([z.literal(false), reviewSchema], 'must be false, or { auditRate } with a rate from 0 to 1'),
  ),
  requireCalibration: z.optional(z.boolean()),
  maskSecrets: z.optional(z.boolean()),
  deadlineMs: z.optional(clampable.check(z.refine((ms) => ms > 0, 'must be above 0'))),
};

export const signalSchema: z.ZodMiniType<AbortSignal | undefined> = z.optional(
  z.custom<AbortSignal>((value) => typeof Object(value).throwIfAborted === 'function', 'must be an AbortSignal'),
);

export const checkedLater: z.ZodMiniType<unknown> = z.optional(z.unknown());

export const versionSchema: z.ZodMiniType<number> = z.int().check(z.gte(1), z.lte(2 ** 31 - 1));

export const optionsShape = {
  ...settingsShape,
  subject: z.optional(nameSchema),
  metadata: z.optional(metadata),
  purpose: z.optional(z.enum(['live', 'evaluation'])),
  signal: signalSchema,
};
const askShape = { ...optionsShape, name: z.optional(nameSchema) };
export const runShape = { ...optionsShape, version: z.optional(versionSchema), stored: z.optional(z.boolean()) };

export const askSchema: z.ZodMiniType<AskOptions> = closedObject(askShape);
export const requestSchema = closedObject({
  state: checkedLater,
  questions: checkedLater,
  images: checkedLater,
  ...askShape,
});
// `gate` is how `createGate` passes its cut-offs, and is in no public type.
export const runSchema = closedObject({
  ...runShape,
  images: checkedLater,
  gate: z.optional(z.custom<GateSettings>(isRecord)),
});

export const policySchema: z.ZodMiniType<DecisionPolicy> = closedObject({
  region: settingsShape.region,
  zeroRetention: settingsShape.zeroRetention,
  providers: z.optional(z.array(z.string())),
  logState: settingsShape.logState,
  usdPerDay: z.optional(usdSchema),
  usdPerMonth: z.optional(usdSchema),
});
