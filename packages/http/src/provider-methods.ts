import {
  type DecideOptions,
  DecisionError,
  type DecisionResponse,
  matchResponse,
  type ProviderRequest,
  parseRequest,
  type Region,
} from '@decisions/protocol';
import { addContext, usageIn } from '@decisions/protocol/internal';
import type { Endpoint, JsonReply } from './post';

/** A wire format that answers a whole request with one POST. Both directions are pure. */
interface WireFormat {
  encode(request: ProviderRequest): readonly string[];
  /** Reshapes a reply for `matchResponse`, which checks its values. */
  decode(body: Record<string, unknown>, request: ProviderRequest): Record<string, unknown>;
  /** Throws a `DecisionError` for a well-formed response that must not be used. */
  check?(response: DecisionResponse, request: ProviderRequest): void;
}

interface ProviderMethods {
  decide(request: ProviderRequest, options?: DecideOptions): Promise<DecisionResponse>;
  whyDisabled(call: { readonly region?: Region | undefined }): string | undefined;
}

/** The methods of an HTTP provider. Both read the same endpoint, so they agree on whether it is switched off. */
export function providerMethods(
  format: WireFormat,
  endpointFor: (request: Partial<ProviderRequest>) => Endpoint,
): ProviderMethods {
  const read = ({ body, requestId, costUsd }: JsonReply, request: ProviderRequest): DecisionResponse => {
    let decoded: Record<string, unknown> = { usage: { costUsd } };
    try {
      decoded = format.decode(body, request);
      decoded.id = requestId;
      if (costUsd !== undefined) decoded.usage = { ...Object(decoded.usage), costUsd };
      const response = matchResponse(request, decoded);
      format.check?.(response, request);
      return response;
    } catch (error) {
      // The host bills for the reply all the same.
      throw error instanceof DecisionError ? addContext(error, { usage: usageIn(decoded) }) : error;
    }
  };
  const decide: ProviderMethods['decide'] = async (input, options = {}) => {
    const request = parseRequest(input);
    return await endpointFor(request).post({ encode: format.encode, request, read, readRefusal }, options);
  };
  return {
    decide,
    whyDisabled({ region }) {
      // A replaced `decide`, such as a test's mock, may need no key, so only calling it can tell.
      return this?.decide === decide ? endpointFor({ region }).whyDisabled : undefined;
    },
  };
}

function readRefusal(id: string | undefined, request: ProviderRequest): DecisionResponse | undefined {
  const [only, ...others] = Object.keys(request.questions);
  // With several questions the other answers are lost, and calling them refused too would be untrue.
  if (others.length > 0) return undefined;
  return matchResponse(request, { id, answers: { [only as string]: { value: { type: 'refused' } } } });
}
