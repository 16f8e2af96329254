// The first step of a call: whatever the caller passed becomes one `Call`.
import { DecisionError } from '@decisions/protocol';
import { copyInput, nameSchema, parseInput, untilAborted } from '@decisions/protocol/internal';
import type { Failure } from '../call/record';
import { toFailure } from '../call/to-failure';
import type { Scope } from '../client/scope';
import { stillValid } from '../named/calibration';
import { type DecisionDefinition, parseDefinition } from '../named/definition';
import { type Call, type Naming, toCall } from './call';
import { optionsSchema, requestSchema, runSchema } from './options';
import { overridden } from './overrides';

/** The caller's arguments, still unchecked, so that a call with wrong ones is logged like any other. */
export type CallInput =
  | { readonly form: 'request'; readonly request: unknown }
  | { readonly form: 'question'; readonly state: unknown; readonly question: unknown; readonly options: unknown }
  | DecisionInput;

interface DecisionInput {
  readonly form: 'decision';
  /** A definition, or the name of a stored one. */
  readonly decision: unknown;
  readonly state: unknown;
  readonly options: unknown;
}

export type Resolution = { readonly naming: Naming } & (
  | { readonly call: Call; readonly failure?: undefined }
  | { readonly call?: undefined; readonly failure: Failure }
);

export function resolve(scope: Scope, input: CallInput): Resolution | Promise<Resolution> {
  if (input.form === 'decision') return resolveDecision(scope, input);
  try {
    if (input.form === 'request') return { naming: {}, call: requestCall(scope, input.request) };
    const { state, question: answer, options = {} } = input;
    const fields = { ...parseInput(optionsSchema, options, ['options']), state, questions: { answer } };
    return { naming: {}, call: toCall(fields, scope.policy) };
  } catch (error) {
    return { naming: {}, failure: toFailure(error, undefined) };
  }
}

export function requestCall(scope: Scope, request: unknown): Call {
  return toCall(parseInput(requestSchema, request), scope.policy);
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

    let subject: { state: unknown; images?: unknown } = { state, images };
    if (!definition) {
      // Copied before the wait, during which the caller could change them.
      subject = copyInput(subject);
      const { org, agent, services } = scope;
      const stored = await untilAborted(services.catalogue.find({ org, agent, name }, version), signal);
      naming = { decisionName: name, decisionVersion: stored.version };
      definition = JSON.parse(stored.json) as DecisionDefinition;
    } else if (version !== undefined) {
      throw new DecisionError('decision_invalid', 'options.version picks a stored version, so it needs a name to run.');
    }

    const call = toCall(parseInput(requestSchema, { ...overridden(definition, options), ...subject }), scope.policy);
    const calibration = definition.calibration && (await stillValid(definition.calibration, definition.questions));
    return { naming, call: calibration ? { ...call, calibration } : call };
  } catch (error) {
    return { naming, failure: toFailure(error, signal) };
  }
}
