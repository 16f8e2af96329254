import { DecisionError, type DecisionRequest, type DecisionResponse, matchResponse, redact } from '@decisions/protocol';
import { addContext, withDeadline } from '@decisions/protocol/internal';
import type { TransportOptions } from './choose-transport';
import { readErrorBody } from './error-body';
import { isRelayedRefusal, statusFailure, transportFailure } from './failure';
import { parseReply } from './parse-reply';
import type { HttpReply, Transport } from './transport';

// Longer than any timeout that the router allows, so that the router's is the one that counts.
const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Options that every HTTP provider takes. */
export interface HttpOptions extends TransportOptions {
  /** Covers the request and the whole reply. Default 30,000. A client's own `timeoutMs` applies as well. */
  readonly timeoutMs?: number | undefined;
}

/** One provider's wire format. Both directions are pure. */
export interface WireFormat {
  readonly provider: string;
  readonly requestIdHeader: string;
  encode(request: DecisionRequest): readonly string[];
  /** Reshapes a reply for `matchResponse`, which checks its values. */
  decode(body: Record<string, unknown>, request: DecisionRequest): Record<string, unknown>;
}

export interface EndpointOptions extends Pick<HttpOptions, 'timeoutMs'> {
  readonly transport: Transport;
  readonly url: string;
  readonly apiKey: string | undefined;
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

/** Makes one attempt at a parsed request. */
type Send = (request: DecisionRequest, signal: AbortSignal | undefined) => Promise<DecisionResponse>;

/** Where requests go, or why none can be sent. That fails on use, not on creation, so that a client can fall back. */
export type Endpoint = { readonly send: Send } | { readonly problem: string };

export function createEndpoint(format: WireFormat, options: EndpointOptions): Endpoint {
  const { provider } = format;
  const { apiKey, transport, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  if (!(timeoutMs > 0 && timeoutMs <= MAX_TIMER_MS)) {
    throw new DecisionError('decision_invalid', `timeoutMs must be from 1 to ${MAX_TIMER_MS}.`, { provider });
  }
  const headers = requestHeaders(options);
  const problem = settingsProblem(options.url, headers);
  if (problem) return { problem };
  const url = new URL(options.url);

  const send: Send = async (request, signal) => {
    const body = format.encode(request);
    const scrub = (text: string): string => redact(text, [apiKey, request.state]);
    const reply = await withDeadline({ provider, timeoutMs, signal }, (attempt) =>
      transport({ url, headers, body }, attempt).catch((error: unknown) => {
        attempt.throwIfAborted();
        throw attribute(transportFailure(error, url, scrub), provider);
      }),
    );
    const requestId = [reply.headers[format.requestIdHeader]].flat()[0];
    try {
      const decoded = isSuccess(reply)
        ? format.decode(parseReply(reply), request)
        : refusalOrThrow(reply, request, scrub);
      if (requestId !== undefined) decoded.id = requestId;
      return matchResponse(request, decoded);
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      throw attribute(error, provider, requestId && /^req_[\da-f]+$/.test(requestId) ? requestId : undefined);
    }
  };
  return { send };
}

function requestHeaders({ apiKey, headers }: EndpointOptions): Record<string, string> {
  const all = {
    'content-type': 'application/json',
    accept: 'application/json',
    'accept-encoding': 'identity',
    'user-agent': 'decisions-sdk',
    authorization: apiKey && `Bearer ${apiKey}`,
    ...headers,
  };
  return Object.fromEntries(Object.entries(all).filter((header): header is [string, string] => Boolean(header[1])));
}

/** Says what is wrong without quoting it: both a URL and a header can hold a secret. */
function settingsProblem(url: string, headers: Record<string, string>): string | undefined {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return 'its URL must be a valid http:// or https:// address.';
  const { username, password } = new URL(url);
  if (username || password) return 'its URL must not hold a user name or password.';
  const [name] = Object.entries(headers).find(([, value]) => /[^\x20-\x7e]/.test(value)) ?? [];
  if (name === undefined) return undefined;
  return `its ${name === 'authorization' ? 'key' : name} holds a line break or another character that a header cannot carry.`;
}

function isSuccess({ status }: HttpReply): boolean {
  return status >= 200 && status < 300;
}

function refusalOrThrow(
  reply: HttpReply,
  request: DecisionRequest,
  scrub: (text: string) => string,
): Record<string, unknown> {
  const body = readErrorBody(reply.text);
  const [id, ...others] = Object.keys(request.questions);
  // With several questions the other answers are lost, and calling them refused too would be untrue.
  if (others.length > 0 || !isRelayedRefusal(reply.status, body)) throw statusFailure(reply, body, scrub);
  return { answers: { [id as string]: { value: { type: 'refused' } } } };
}

function attribute(error: DecisionError, provider: string, requestId?: string): DecisionError {
  return addContext(error, { message: `${provider} failed. ${error.message}`, provider, requestId });
}
