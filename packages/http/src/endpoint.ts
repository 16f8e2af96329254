import {
  type DecideOptions,
  DecisionError,
  type DecisionResponse,
  matchResponse,
  type ProviderRequest,
} from '@decisions/protocol';
import { addContext, usageIn } from '@decisions/protocol/internal';
import { createPost, type JsonReply, type PostOptions } from './post';

/** One provider's wire format. Both directions are pure. */
export interface WireFormat {
  readonly provider: string;
  readonly requestIdHeader: string;
  encode(request: ProviderRequest): readonly string[];
  /** Reshapes a reply for `matchResponse`, which checks its values. */
  decode(body: Record<string, unknown>, request: ProviderRequest): Record<string, unknown>;
}

/** Makes one attempt at a parsed request. */
type Send = (request: ProviderRequest, call: DecideOptions) => Promise<DecisionResponse>;

/** Where requests go, or why none can be sent. That fails on use, not on creation, so that a client can fall back. */
export type Endpoint = { readonly send: Send } | { readonly problem: string };

/** For a format that answers a whole request with one POST. */
export function createEndpoint(format: WireFormat, options: PostOptions): Endpoint {
  const guarded = createPost(format, options);
  if ('problem' in guarded) return guarded;
  const read = ({ body, requestId, costUsd }: JsonReply, request: ProviderRequest): DecisionResponse => {
    let decoded: Record<string, unknown> = { usage: { costUsd } };
    try {
      decoded = format.decode(body, request);
      decoded.id = requestId;
      if (costUsd !== undefined) decoded.usage = { ...Object(decoded.usage), costUsd };
      return matchResponse(request, decoded);
    } catch (error) {
      // The host bills for the reply all the same.
      throw error instanceof DecisionError ? addContext(error, { usage: usageIn(decoded) }) : error;
    }
  };
  return {
    send: (request, call) => guarded.post({ body: format.encode(request), request, read, readRefusal }, call),
  };
}

function readRefusal(id: string | undefined, request: ProviderRequest): DecisionResponse | undefined {
  const [only, ...others] = Object.keys(request.questions);
  // With several questions the other answers are lost, and calling them refused too would be untrue.
  if (others.length > 0) return undefined;
  return matchResponse(request, { id, answers: { [only as string]: { value: { type: 'refused' } } } });
}
