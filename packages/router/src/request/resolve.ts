// The first step of a call: whatever the caller passed becomes one `Call`.
import { DecisionError } from '@decisions/protocol';
import { copyInput, nameSchema, parseInput, untilAborted } from '@decisions/protocol/internal';
import type { Failure } from '../call/record';
import { toFailure } from '../call/to-failure';
import type { Scope } from '../client/scope';
import { stillValid } from '../named/calibration';
import { type DecisionDefinition, parseDefinition } from '../named/definition';
import { type Call, type Naming, toCall } from './call';
import { mergeLayers } from './layers';
import { type DecisionOptions, optionsSchema, requestSchema, runSchema } from './options';

/** The caller's arguments, still unchecked, so that a call with wrong ones is logged like any other. */
export type CallInput = { readonly form: 'request'; readonly request: unknown } | QuestionInput | DecisionInput;

interface QuestionInput {
  readonly form: 'question';
  readonly state: unknown;
  readonly question: unknown;
  readonly options: unknown;
}

interface DecisionInput {
  readonly form: 'decision';
  /** A definition, or the name of a stored one. */
  readonly decision: unknown;
  readonly state: unknown;
  readonly options: unknown;
}

export type Resolution = { readonly naming: Naming; readonly signal?: AbortSignal | undefined } & (
  | { readonly call: Call; readonly failure?: undefined }
  | { readonly call?: undefined; readonly failure: Failure }
);

export function resolve(scope: Scope, input: CallInput): Resolution | Promise<Resolution> {
  if (input.form === 'decision') return resolveDecision(scope, input);
  try {
    const call = input.form === 'request' ? requestCall(scope, input.request) : questionCall(scope, input);
    return { naming: {}, signal: call.signal, call };
  } catch (error) {
    return { naming: {}, failure: toFailure(error, undefined) };
  }
}

export function requestCall({ defaults, providers, policy }: Scope, request: unknown): Call {
  const given = parseInput(requestSchema, request);
  return toCall(given, mergeLayers({ defaults, given }, providers), policy);
}

function questionCall({ defaults, providers, policy }: Scope, { state, question, options = {} }: QuestionInput): Call {
  const given = parseInput(optionsSchema, options, ['options']);
  return toCall({ state, questions: { answer: question } }, mergeLayers({ defaults, given }, providers), policy);
}

export function definitionCall(
  { defaults, providers, policy }: Scope,
  { name: _name, description: _description, calibration: _calibration, ...fields }: DecisionDefinition,
  input: { readonly state: unknown; readonly images?: unknown },
  given: DecisionOptions,
): Call {
  // A stored version can come from a later release, with an option that this one must not ignore.
  const { questions, ...declared } = parseInput(requestSchema, fields);
  return toCall({ ...input, questions }, mergeLayers({ defaults, declared, given }, providers), policy);
}

async function resolveDecision(scope: Scope, input: DecisionInput): Promise<Resolution> {
  const { decision, state, options: givenOptions = {} } = input;
  let naming: Naming = {};
  let signal: AbortSignal | undefined;
  try {
    const { version, images, ...options } = parseInput(runSchema, givenOptions, ['options']);
    signal = options.signal;
    let definition = typeof decision === 'string' ? undefined : parseDefinition(decision);
    const name = definition?.name ?? parseInput(nameSchema, decision, ['name']);
    naming = { decisionName: name };

    let asked: { state: unknown; images?: unknown } = { state, images };
    if (!definition) {
      // Copied before the wait, during which the caller could change them.
      asked = copyInput(asked);
      const { org, agent, services } = scope;
      const stored = await untilAborted(services.catalogue.find({ org, agent, name }, version), signal);
      naming = { decisionName: name, decisionVersion: stored.version };
      definition = JSON.parse(stored.json) as DecisionDefinition;
    } else if (version !== undefined) {
      throw new DecisionError('decision_invalid', 'options.version picks a stored version, so it needs a name to run.');
    }

    const call = definitionCall(scope, definition, asked, options);
    const calibration = definition.calibration && (await stillValid(definition.calibration, definition.questions));
    return { naming, signal, call: calibration ? { ...call, calibration } : call };
  } catch (error) {
    return { naming, signal, failure: toFailure(error, signal) };
  }
}
