// The first step of a call: whatever the caller passed becomes one `Call`.

import { copyInput, nameSchema, parseInput, type RequestParts, untilAborted } from '@decisions/protocol/internal';
import { checkFit } from '../definitions/check-fit';
import { type DefinitionSource, findDefinition } from '../definitions/find-definition';
import { checkGateScale } from '../definitions/gate-scale';
import { parseDefinition } from '../definitions/parse-definition';
import type { Call, RequestRules } from '../model/call';
import { fromCaller, invalid } from '../model/faults';
import type { AskOptions, CallTags, RunOptions } from '../model/options';
import type { Failure, RowTags } from '../model/record';
import type { DecisionDefinition, FoundDefinition } from '../model/stored/definition';
import { checkBeforeCopying } from '../request/limits';
import { askSchema, requestSchema, runSchema } from '../request/options';
import { maskSecrets } from '../request/secrets/mask-secrets';
import { type Asked, toCall } from '../request/to-call';
import type { CallDeadline } from './call-deadline';
import { toFailure } from './to-failure';

/** The caller's arguments, still unchecked, so that a call with wrong ones is logged like any other. */
export type CallInput = AskInput | DecisionInput;

type AskInput =
  | { readonly form: 'request'; readonly request: unknown }
  | { readonly form: 'question'; readonly state: unknown; readonly question: unknown; readonly options: unknown };

export interface DecisionInput {
  readonly form: 'decision';
  /** A definition, or the name of a stored one. */
  readonly decision: unknown;
  /** The stored version, if the caller has already looked it up. */
  readonly found?: FoundDefinition | undefined;
  readonly state: unknown;
  readonly options: unknown;
}

export type Resolution = { readonly tags: RowTags; readonly signal?: AbortSignal | undefined } & (
  | { readonly call: Call; readonly failure?: undefined }
  | { readonly call?: undefined; readonly failure: Failure }
);

export function resolve(
  rules: RequestRules,
  definitions: DefinitionSource,
  input: CallInput,
  deadline: CallDeadline,
): Resolution | Promise<Resolution> {
  if (input.form === 'decision') return resolveDecision(rules, definitions, input, deadline);
  let tags: RowTags | undefined;
  let signal: AbortSignal | undefined;
  try {
    const { state, questions, images, ...given } = fromCaller(() => parseAsk(input));
    tags = tagsOf(given.name, given);
    signal = given.signal;
    return resolved(toCall(rules, { state, questions, images, given }), tags, deadline);
  } catch (error) {
    tags ??= subjectAlone(input.form === 'request' ? input.request : input.options);
    return { tags: masked(tags), signal, failure: toFailure(error, undefined) };
  }
}

function parseAsk(input: AskInput): AskOptions & RequestParts {
  if (input.form === 'request') return parseInput(requestSchema, input.request);
  const { state, question, options = {} } = input;
  return { ...parseInput(askSchema, options, ['options']), state, questions: { answer: question } };
}

async function resolveDecision(
  rules: RequestRules,
  definitions: DefinitionSource,
  { decision, found, state, options = {} }: DecisionInput,
  deadline: CallDeadline,
): Promise<Resolution> {
  let tags: RowTags | undefined;
  let signal: AbortSignal | undefined;
  try {
    const { gate, images, ...given } = fromCaller(() => parseInput(runSchema, options, ['options']));
    signal = given.signal;
    const wanted = parseWanted(decision);
    tags = tagsOf(typeof wanted === 'string' ? wanted : wanted.name, given);

    let input: Pick<Asked, 'state' | 'images'> = { state, images };
    let stored: FoundDefinition | undefined;
    if (runsStored(wanted, given)) {
      signal = deadline.set(given.deadlineMs ?? rules.defaults?.deadlineMs, given.signal);
      // Copied before the wait, during which the caller could change them.
      input = fromCaller(() => {
        checkBeforeCopying({ state, images });
        return copyInput({ state, images });
      });
      stored =
        found ?? (await untilAborted(findDefinition(definitions, tags.decisionName as string, given.version), signal));
      tags = { ...tags, decisionVersion: stored.version, sharedDefinition: stored.from && true };
      if (typeof wanted !== 'string') checkFit(wanted, stored);
      if (gate) await untilAborted(checkGateScale(definitions, stored, gate), signal);
    }
    const definition = stored?.definition ?? (wanted as DecisionDefinition);
    const asked = { ...input, questions: definition.questions, decision: definition, stored, given, gate };
    return resolved(toCall(rules, asked), tags, deadline);
  } catch (error) {
    return { tags: masked(tags ?? subjectAlone(options)), signal, failure: toFailure(error, signal) };
  }
}

function resolved(call: Call, tags: RowTags, deadline: CallDeadline): Resolution {
  const signal = deadline.set(call.deadlineMs, call.signal);
  return {
    tags: call.masksSecrets ? masked(tags) : tags,
    signal,
    call: signal === call.signal ? call : { ...call, signal },
  };
}

/** A handle, or the name of a stored decision. */
export function parseWanted(decision: unknown): DecisionDefinition | string {
  return fromCaller(() =>
    typeof decision === 'string' ? parseInput(nameSchema, decision, ['name']) : parseDefinition(decision),
  );
}

export function runsStored(wanted: DecisionDefinition | string, { stored, version }: RunOptions): boolean {
  if (typeof wanted === 'string' || stored) return true;
  if (version === undefined) return false;
  throw invalid('options.version picks a stored version, so it needs a name to run.');
}

function tagsOf(decisionName: string | undefined, { subject, metadata, purpose }: CallTags): RowTags {
  return { decisionName, subject, metadata, purpose };
}

/** A call that is not valid is masked too, since its options cannot say that it need not be. */
function masked(tags: RowTags): RowTags {
  return tags.metadata ? { ...tags, metadata: maskSecrets(tags.metadata) as RowTags['metadata'] } : tags;
}

/** For options that are not valid. If their subject is, the row keeps it, so that an erasure can find the row. */
function subjectAlone(options: unknown): RowTags {
  try {
    return { subject: nameSchema.safeParse(Object(options).subject).data };
  } catch {
    // A getter threw.
    return {};
  }
}
