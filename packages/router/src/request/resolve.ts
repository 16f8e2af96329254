// The first step of a call: whatever the caller passed becomes one `Call`.

import { DecisionError } from '@decisions/protocol';
import { copyInput, nameSchema, parseInput, untilAborted } from '@decisions/protocol/internal';
import type { Failure } from '../call/record';
import { toFailure } from '../call/to-failure';
import type { Scope } from '../client/scope';
import { checkFit } from '../named/check-fit';
import { type DecisionDefinition, parseDefinition } from '../named/definition';
import { type FoundDefinition, findDefinition } from '../named/find-definition';
import { checkGateScale } from '../named/gate-scale';
import type { DefinitionKey, Shadow } from '../store/port';
import { type Call, type Input, toCall } from './call';
import { type GateSettings, parseCutOffs } from './gate';
import { mergeLayers } from './layers';
import { askSchema, type DecisionOptions, requestSchema, runSchema } from './options';
import { type Filing, subjectAlone } from './tags';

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
  /** The stored version, if the caller has already looked it up. */
  readonly found?: FoundDefinition | undefined;
  readonly state: unknown;
  readonly options: unknown;
}

export type Resolution = { readonly filing: Filing; readonly signal?: AbortSignal | undefined } & (
  | { readonly call: Call; readonly shadow?: ShadowPlan | undefined; readonly failure?: undefined }
  | { readonly call?: undefined; readonly shadow?: undefined; readonly failure: Failure }
);

/** The version that shadows a live call, and the options that the caller gave. */
export interface ShadowPlan extends Shadow {
  readonly key: DefinitionKey;
  readonly options: DecisionOptions;
}

export function resolve(scope: Scope, input: CallInput): Resolution | Promise<Resolution> {
  if (input.form === 'decision') return resolveDecision(scope, input);
  let filing: Filing | undefined;
  let signal: AbortSignal | undefined;
  try {
    const given =
      input.form === 'request'
        ? parseInput(requestSchema, input.request)
        : {
            ...parseInput(askSchema, input.options === undefined ? {} : input.options, ['options']),
            state: input.state,
            questions: { answer: input.question },
          };
    const { name: decisionName, subject, metadata, purpose } = given;
    filing = { decisionName, subject, metadata, purpose };
    signal = given.signal;
    return { filing, signal, call: askCall(scope, given, given) };
  } catch (error) {
    filing ??= subjectAlone(input.form === 'request' ? input.request : input.options);
    return { filing, signal, failure: toFailure(error, undefined) };
  }
}

export function askCall(scope: Scope, input: Input, given: DecisionOptions): Call {
  return toCall(input, mergeLayers({ defaults: scope.defaults, given }, scope.providers), scope);
}

export function definitionCall(
  scope: Scope,
  { name: _name, description: _description, calibration, ...fields }: DecisionDefinition,
  input: Omit<Input, 'questions'>,
  given: DecisionOptions,
): Call {
  // A stored version can come from a later release, with an option that this one must not ignore.
  const { questions, ...declared } = parseInput(requestSchema, fields);
  const options = mergeLayers({ defaults: scope.defaults, declared, given }, scope.providers);
  return { ...toCall({ ...input, questions }, options, scope), calibration };
}

async function resolveDecision(scope: Scope, input: DecisionInput): Promise<Resolution> {
  const { decision, state, options: givenOptions = {} } = input;
  let filing: Filing | undefined;
  let signal: AbortSignal | undefined;
  try {
    const { version, stored: runsStored, gate, images, ...options } = parseInput(runSchema, givenOptions, ['options']);
    signal = options.signal;
    const handle = typeof decision === 'string' ? undefined : parseDefinition(decision);
    const name = handle?.name ?? parseInput(nameSchema, decision, ['name']);
    const isGated = gate !== undefined;
    filing = {
      decisionName: name,
      subject: options.subject,
      metadata: options.metadata,
      purpose: options.purpose,
      isGated,
    };

    let asked: { state: unknown; images?: unknown } = { state, images };
    let definition = runsStored ? undefined : handle;
    let shadow: ShadowPlan | undefined;
    if (!definition) {
      // Copied before the wait, during which the caller could change them.
      asked = copyInput(asked);
      const stored = input.found ?? (await untilAborted(findDefinition(scope, name, version), signal));
      filing = { ...filing, decisionVersion: stored.version, sharedDefinition: stored.from && true };
      definition = JSON.parse(stored.json) as DecisionDefinition;
      if (handle) checkFit(handle, definition, stored.version);
      if (isGated) await untilAborted(checkGateScale(scope, stored, gate as GateSettings), signal);
      if (stored.shadow && version === undefined && options.purpose !== 'evaluation') {
        const { org, agent } = stored.from ?? scope;
        shadow = { ...stored.shadow, key: { org, agent, name }, options };
      }
    } else if (version !== undefined) {
      throw new DecisionError('decision_invalid', 'options.version picks a stored version, so it needs a name to run.');
    }

    const call = definitionCall(scope, definition, { ...asked, isGated }, options);
    const cutOffs = isGated ? parseCutOffs(gate, call.request.questions) : undefined;
    return { filing, signal, shadow, call: cutOffs ? { ...call, gate: cutOffs } : call };
  } catch (error) {
    return { filing: filing ?? subjectAlone(givenOptions), signal, failure: toFailure(error, signal) };
  }
}
