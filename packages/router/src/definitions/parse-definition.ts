import { DecisionError } from '@decisions/protocol';
import {
  closedObject,
  nameSchema,
  type ProviderQuestions,
  parseAsked,
  parseInput,
  withoutUndefined,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import type { DecisionSettings } from '../model/options';
import type { DecisionQuestions } from '../model/question';
import type { Calibration, GateCalibration, LevelCalibration } from '../model/stored/calibration';
import type { DecisionDefinition, FoundDefinition, StoredDefinition } from '../model/stored/definition';
import { parseCutOffs } from '../request/cut-offs';
import { checkBeforeCopying, checkQuestionLimits, MOST_OPTIONS } from '../request/limits';
import { checkedLater, settingsShape, shareSchema } from '../request/options';
import { checkCutPoints } from './check-cut-points';

const measuredShape = { question: z.string(), wording: z.string(), provider: z.string(), model: z.string() };
const boundShape = { source: z.optional(z.string()), shapes: z.optional(z.array(z.string())) };
const cutOff = z.number().check(z.gte(0));

const calibrationSchema: z.ZodMiniType<Calibration[]> = z.array(
  closedObject({
    ...measuredShape,
    threshold: z.nullable(shareSchema),
    maxError: shareSchema,
    labels: z.int(),
    coverage: z.optional(shareSchema),
    ...boundShape,
    cutPoints: z.optional(z.array(cutOff)),
  }),
);

const levelCalibrationSchema: z.ZodMiniType<LevelCalibration[]> = z.array(
  closedObject({
    ...measuredShape,
    ...boundShape,
    cutPoints: z.array(cutOff),
    taughtBy: z.string().check(z.regex(/^(?:[\da-f]{8}(?: |$)){0,2000}$/, 'must be the digests that fitLevels wrote')),
  }),
);

const gateCalibrationSchema: z.ZodMiniType<GateCalibration[]> = z.array(
  closedObject({
    ...measuredShape,
    allowBelow: cutOff,
    denyAbove: cutOff,
    maxMissed: shareSchema,
    maxBlocked: shareSchema,
    dangers: z.int(),
    safe: z.int(),
    ...boundShape,
  }),
);

const definitionSchema = closedObject({
  // The CLI reads those endings as a version and as a file.
  name: nameSchema.check(
    z.refine((name) => !/(@\d+|\.json)$/i.test(name), 'must not end in @ and a number, or in .json'),
  ),
  description: z.optional(z.string()),
  questions: checkedLater,
  ...settingsShape,
  calibration: z.optional(calibrationSchema),
  levelCalibration: z.optional(levelCalibrationSchema),
  cutOffs: checkedLater,
  gateCalibration: z.optional(gateCalibrationSchema),
});

/** Checks a definition, and returns a copy with its fields in one fixed order. A client's own limit applies when it is run. */
export function parseDefinition(input: unknown, maxOptions: number = MOST_OPTIONS): DecisionDefinition {
  const fields = parseInput(definitionSchema, input, ['decision']);
  checkBeforeCopying(fields);
  const { questions } = parseAsked({ state: '', questions: fields.questions });
  checkQuestionLimits(questions, maxOptions);
  checkCutPoints(fields.levelCalibration ?? [], questions);
  const isGate = fields.cutOffs !== undefined || fields.gateCalibration !== undefined;
  const cutOffs = isGate ? parseCutOffs(fields.cutOffs, questions) : undefined;
  return withoutUndefined({ ...fields, ...clampsAsJson(fields), questions: questions as DecisionQuestions, cutOffs });
}

/** Checks a decision now, and gives a handle whose answers are typed. */
export function defineDecision<const Questions extends ProviderQuestions, const Id extends string = never>(
  definition: DecisionDefinition<Questions, Id>,
): DecisionDefinition<Questions, NoInfer<Exclude<Id, 'auto' | 'none'>>> {
  return parseDefinition(definition) as never;
}

/** A version that cannot be read is no fault of the caller's. It may have an option that this release must not ignore. */
export function parseStored(stored: StoredDefinition): FoundDefinition {
  try {
    return { ...stored, definition: parseDefinition(JSON.parse(stored.json)) };
  } catch (error) {
    const problem = error instanceof DecisionError ? error.message : 'It is not JSON.';
    throw new DecisionError(
      'decision_unavailable',
      `The stored version ${stored.version} of "${stored.name}" cannot be read. ${problem} If a later release pushed it, upgrade. Otherwise publish another version.`,
    );
  }
}

/** JSON would turn `Infinity` into `null`, and the stored version could then never run. */
function clampsAsJson({ timeoutMs, deadlineMs, cache }: DecisionSettings): DecisionSettings {
  const finite = (value: number): number => Math.max(0, Math.min(value, Number.MAX_SAFE_INTEGER));
  return {
    timeoutMs: timeoutMs && finite(timeoutMs),
    deadlineMs: deadlineMs && finite(deadlineMs),
    cache: cache && { ttlSeconds: finite(cache.ttlSeconds) },
  };
}
