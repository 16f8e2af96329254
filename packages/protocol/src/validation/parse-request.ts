import type { ProviderRequest } from '../contract/request';
import { parseInput } from '../plumbing/schema-parts';
import { recallQuestions, rememberQuestions } from './known-questions';
import { inputSchema, requestSchema } from './request-schema';

// A hidden member that points at its own object: a copy or an heir does not pass, and it costs less than a WeakSet.
// Other copies of this code trust it too, so change the number when a check changes.
const PARSED = Symbol.for('decisions.parsed.1');

/**
 * Checks a request and returns a frozen copy that later changes to the original cannot reach. Throws `decision_invalid`,
 * naming the field. A request that came from here, as the router's do, is returned as it is.
 */
export function parseRequest(input: unknown): ProviderRequest {
  if (input && Object(input)[PARSED] === input) return input as ProviderRequest;
  const request = parseInput(requestSchema, input);
  // Providers take turns with one request, and answers are read against it: none may sort its levels in place.
  freezeDeeply(request.questions);
  freezeDeeply(request.images);
  return remember(request);
}

/** A request's parts, as a caller gave them. */
export type RequestParts = { readonly [Part in 'state' | 'questions' | 'images']?: unknown };

/** `parseRequest` for a request in parts. Questions that were parsed before are recognised, and `precheck` gets only the other parts. */
export function parseAsked(
  { state, questions, images }: RequestParts,
  precheck?: (parts: RequestParts) => void,
): ProviderRequest {
  const recalled = recallQuestions(questions);
  precheck?.({ state, questions: recalled ? undefined : questions, images });
  if (!recalled) {
    const request = parseRequest({ state, questions, images });
    rememberQuestions(request.questions);
    return request;
  }
  const input = copyInput({ state, images });
  freezeDeeply(input.images);
  return remember({ state: input.state, questions: recalled, images: input.images });
}

/** Copies state and images at once, for a request whose questions are still to be fetched. */
export function copyInput(input: { state: unknown; images?: unknown }): Pick<ProviderRequest, 'state' | 'images'> {
  return parseInput(inputSchema, input);
}

/** Addresses a parsed request to a model and region without walking its state again. */
export function addressRequest(
  request: ProviderRequest,
  { model, region }: Pick<ProviderRequest, 'model' | 'region'>,
): ProviderRequest {
  const { state, questions, images } = parseRequest(request);
  return remember({ state, questions, images, model, region });
}

function remember(request: ProviderRequest): ProviderRequest {
  return Object.freeze(Object.defineProperty(request, PARSED, { value: request }));
}

function freezeDeeply(value: unknown): void {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return;
  for (const key of Object.keys(Object.freeze(value))) freezeDeeply((value as Record<string, unknown>)[key]);
}
