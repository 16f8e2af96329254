import {
  closedObject,
  nameSchema,
  type ProviderQuestions,
  parseAsked,
  parseInput,
  withoutUndefined,
} from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { checkQuestionLimits, MOST_OPTIONS } from '../request/limits';
import { checkedLater, type DecisionSettings, settingsShape } from '../request/options';
import type { DecisionQuestions } from '../request/question';
import { type Calibration, calibrationSchema } from './calibration';

/** Questions and options under a name. It is plain JSON, so it can live in a file. */
export interface DecisionDefinition<Questions extends ProviderQuestions = DecisionQuestions, Id extends string = string>
  extends DecisionSettings<Id> {
  readonly name: string;
  readonly description?: string | undefined;
  readonly questions: Questions;
  /** Written by `decisions calibrate --write`. */
  readonly calibration?: readonly Calibration[] | undefined;
}

const definitionSchema = closedObject({
  // The CLI reads those endings as a version and as a file.
  name: nameSchema.check(
    z.refine((name) => !/(@\d+|\.json)$/i.test(name), 'must not end in @ and a number, or in .json'),
  ),
  description: z.optional(z.string()),
  questions: checkedLater,
  ...settingsShape,
  calibration: z.optional(calibrationSchema),
});

/** Checks a definition, and returns a copy with its fields in one fixed order. A client's own limit applies when it is run. */
export function parseDefinition(input: unknown, maxOptions: number = MOST_OPTIONS): DecisionDefinition {
  const fields = parseInput(definitionSchema, input, ['decision']);
  const { questions } = parseAsked({ state: '', questions: fields.questions });
  checkQuestionLimits(questions, maxOptions);
  return withoutUndefined({ ...fields, ...clampsAsJson(fields), questions: questions as DecisionQuestions });
}

/** Checks a decision now, and gives a handle whose answers are typed. */
export function defineDecision<const Questions extends ProviderQuestions, const Id extends string = never>(
  definition: DecisionDefinition<Questions, Id>,
): DecisionDefinition<Questions, NoInfer<Exclude<Id, 'auto' | 'none'>>>;
/** The same for questions in plain text. It is last so that `Parameters` and `ReturnType` see text. */
export function defineDecision<const Questions extends DecisionQuestions, const Id extends string = never>(
  definition: DecisionDefinition<Questions, Id>,
): DecisionDefinition<Questions, NoInfer<Exclude<Id, 'auto' | 'none'>>>;
export function defineDecision(definition: unknown): DecisionDefinition {
  return parseDefinition(definition);
}

/** JSON would turn `Infinity` into `null`, and the stored version could then never run. */
function clampsAsJson({ timeoutMs, cache }: DecisionSettings): DecisionSettings {
  const finite = (value: number): number => Math.max(0, Math.min(value, Number.MAX_SAFE_INTEGER));
  return { timeoutMs: timeoutMs && finite(timeoutMs), cache: cache && { ttlSeconds: finite(cache.ttlSeconds) } };
}
