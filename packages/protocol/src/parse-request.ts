import type { DecisionRequest } from './request';
import { requestSchema } from './request-schema';
import { parseInput } from './schema-parts';

const parsed = new WeakSet<object>();

/**
 * Checks a request and returns a copy that later changes to the original cannot reach. Throws `decision_invalid`,
 * naming the field. A request that came from here, as the router's do, is returned as it is.
 */
export function parseRequest(input: unknown): DecisionRequest {
  if (parsed.has(input as object)) return input as DecisionRequest;
  return remember(parseInput(requestSchema, input));
}

/** Addresses a parsed request to a model and region without walking its state again. */
export function addressRequest(
  request: DecisionRequest,
  { model, region }: Pick<DecisionRequest, 'model' | 'region'>,
): DecisionRequest {
  const { state, questions, images } = parseRequest(request);
  return remember({ state, questions, images, model, region });
}

function remember(request: DecisionRequest): DecisionRequest {
  parsed.add(Object.freeze(request));
  return request;
}
