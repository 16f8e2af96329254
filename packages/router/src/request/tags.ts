import { keyed, nameSchema } from '@decisions/protocol/internal';
import * as z from 'zod/mini';

const MAX_METADATA_KEYS = 16;
const MAX_KEY_CHARACTERS = 64;
const MAX_VALUE_CHARACTERS = 512;

export const PURPOSES = ['live', 'evaluation', 'shadow'] as const;

/** Why a call was made. */
export type Purpose = (typeof PURPOSES)[number];

/** What a caller can put on a call's log row. None of it goes to a provider, or is part of a cache key. */
export interface CallTags {
  /** The person that the call is about, by an id of up to 200 characters. `logs.erase` finds rows by it. */
  readonly subject?: string | undefined;
  /** Up to 16 strings of 512 characters, under keys of up to 64. */
  readonly metadata?: Readonly<Record<string, string>> | undefined;
  /** `evaluation` marks calls that are not real traffic. They are charged all the same. Default: `live`. */
  readonly purpose?: 'live' | 'evaluation' | undefined;
}

/** How a call is filed in the log. It is known, and logged, even when the rest of the call is not valid. */
export interface Filing extends CallTags {
  readonly decisionName?: string | undefined;
  readonly decisionVersion?: number | undefined;
  /** The version is that of the `definitionsFrom` owner. */
  readonly sharedDefinition?: true | undefined;
  readonly isGated?: boolean | undefined;
}

const value = z
  .string()
  .check(
    z.refine((text) => text.length <= MAX_VALUE_CHARACTERS, `must have at most ${MAX_VALUE_CHARACTERS} characters`),
  );

const metadata = keyed(value).check(
  z.refine(
    (members) => Object.keys(members).length <= MAX_METADATA_KEYS,
    `must have at most ${MAX_METADATA_KEYS} keys`,
  ),
  z.refine(
    (members) => Object.keys(members).every((key) => key.length <= MAX_KEY_CHARACTERS),
    `must have keys of at most ${MAX_KEY_CHARACTERS} characters`,
  ),
);

export const tagsShape = {
  subject: z.optional(nameSchema),
  metadata: z.optional(metadata),
  purpose: z.optional(z.enum(['live', 'evaluation'])),
};

/** For options that are not valid. If their subject is, the row keeps it, so that an erasure can find the row. */
export function subjectAlone(options: unknown): Filing {
  try {
    return { subject: nameSchema.safeParse(Object(options).subject).data };
  } catch {
    // A getter threw.
    return {};
  }
}
