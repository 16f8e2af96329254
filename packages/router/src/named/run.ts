import { DecisionError, type DecisionImage } from '@decisions/protocol';
import { closed, copyInput, nameSchema, parseInput, untilAborted } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { known } from '../known';
import { type DecisionOptions, later, settingsShape, signalSchema } from '../options';
import type { Scope } from '../scope';
import type { Trail } from '../trail';
import { stillValid } from './calibration';
import { type DecisionDefinition, parseDefinition } from './definition';
import { versionSchema } from './definitions';

/** An option that is set takes the place of the decision's own. */
export interface RunOptions<Id extends string = string> extends DecisionOptions<Id> {
  readonly images?: readonly DecisionImage[] | undefined;
  /** With a name: the stored version to run. Default: the current one. */
  readonly version?: number | undefined;
}

export const runShape = { ...settingsShape, signal: signalSchema, version: z.optional(versionSchema) };
const runSchema = closed({ ...runShape, images: later });

/** The request that running a decision makes. */
export async function runRequest(
  scope: Scope,
  trail: Trail,
  decision: unknown,
  state: unknown,
  input: unknown = {},
): Promise<object> {
  const { version, images, ...options } = parseInput(runSchema, input, ['options']);
  trail.signal = options.signal;
  const given = typeof decision === 'string' ? undefined : parseDefinition(decision);
  const name = given?.name ?? parseInput(nameSchema, decision, ['name']);
  trail.decisionName = name;
  if (given && version !== undefined) {
    throw new DecisionError('decision_invalid', 'options.version picks a stored version, so it needs a name to run.');
  }
  // Before any wait, during which the caller could change them.
  const copied = copyInput({ state, images });

  const { org, agent, services } = scope;
  const stored = given
    ? undefined
    : await untilAborted(services.catalogue.find({ org, agent, name }, version), options.signal);
  trail.decisionVersion = stored?.version;
  const definition: DecisionDefinition = stored ? JSON.parse(stored.json) : given;
  if (definition.calibration) trail.calibration = await stillValid(definition.calibration, definition.questions);
  return { ...overridden(definition, options), ...copied };
}

export function overridden(
  definition: DecisionDefinition,
  options: DecisionOptions,
): DecisionOptions & Pick<DecisionDefinition, 'questions'> {
  const { name: _name, description: _description, calibration: _calibration, model, ...declared } = definition;
  // A declared model belongs to the declared provider.
  const switched = options.provider && declared.provider && options.provider !== declared.provider;
  return { ...declared, model: switched ? undefined : model, ...known(options) };
}
