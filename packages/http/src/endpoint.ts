import { DecisionError, type DecisionRequest, type DecisionResponse, matchResponse, redact } from '@decisions/protocol';
import { addContext, withDeadline } from '@decisions/protocol/internal';
import type { TransportOptions } from './choose-transport';
import { isRelayedRefusal, isSuccess, statedFailure, transportFailure } from './failure';
import { headersProblem, type RequestHeaders } from './headers';
import { parseReply } from './parse-reply';
import { reportedCostUsd, reportedId, showableId } from './reply-facts';
import type { HttpReply, Transport } from './transport';

// Longer than any timeout that the router allows, so that the router's is the one that counts.
const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_TIMER_MS = 2 ** 31 - 1;

/** Options that every HTTP provider takes. */
export interface HttpOptions extends TransportOptions {
  /** Covers the request and the whole reply. Default 30,000. A client's own `timeoutMs` applies as well. */
  readonly timeoutMs?: number | undefined;
  /** Sent with every request, in place of ours of the same name. The values are kept out of errors, as keys are. */
  readonly headers?: Readonly<Record<string, string | undefined>> | undefined;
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
  readonly headers: RequestHeaders;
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
  const problem =
    urlProblem(options.url) ?? headersProblem({ authorization: apiKey }) ?? headersProblem(options.headers);
  if (problem) return { problem };
  const url = new URL(options.url);
  const secrets = secretsOf(options, url);
  // Step by step, since a whole long path looks like encoded data to `redact`.
  const path = url.pathname.replace(/[^/]+/g, (step) => redact(step, [apiKey]));

  const decode = (reply: HttpReply, request: DecisionRequest): DecisionResponse => {
    const body = parseReply(reply);
    const decoded = format.decode(body, request);
    const id = showableId(reportedId(reply.headers, format.requestIdHeader, body.id), secrets);
    const costUsd = reportedCostUsd(reply.headers, Object(body.usage).cost);
    decoded.id = id;
    if (costUsd !== undefined) decoded.usage = { ...Object(decoded.usage), costUsd };
    return matchResponse(request, decoded);
  };

  const send: Send = async (request, signal) => {
    const body = format.encode(request);
    const scrub = (text: string): string => redact(text, [...secrets, request.state]);
    const reply = await withDeadline({ provider, timeoutMs, signal }, (attempt) =>
      transport({ url, headers, body }, attempt).catch((error: unknown) => {
        attempt.throwIfAborted();
        // A setting such as the proxy's is at fault, and the provider was never asked.
        if (error instanceof DecisionError && error.reason === 'disabled') throw addContext(error, { provider });
        throw attribute(transportFailure(error, url, scrub), provider);
      }),
    );
    let unreadable: DecisionError | undefined;
    try {
      if (isSuccess(reply)) return decode(reply, request);
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      unreadable = error;
    }
    const id = showableId(reportedId(reply.headers, format.requestIdHeader), [
      ...secrets,
      JSON.stringify(request.state),
    ]);
    const [only, ...others] = Object.keys(request.questions);
    // With several questions the other answers are lost, and calling them refused too would be untrue.
    if (others.length === 0 && isRelayedRefusal(reply, request)) {
      return matchResponse(request, { id, answers: { [only as string]: { value: { type: 'refused' } } } });
    }
    // A 2xx that holds no answers can still state a failure, which says more than that it is malformed.
    throw attribute(statedFailure(reply, { request, scrub, path }) ?? (unreadable as DecisionError), provider, id);
  };
  return { send };
}

function requestHeaders({ apiKey, headers }: EndpointOptions): Record<string, string> {
  const ours = {
    'content-type': 'application/json',
    accept: 'application/json',
    'accept-encoding': 'identity',
    'user-agent': 'decisions-sdk',
    authorization: apiKey && `Bearer ${apiKey}`,
  };
  const given = Object.entries(headers).filter(([, value]) => value);
  return Object.fromEntries(
    [...Object.entries(ours), ...given].filter((header): header is [string, string] => Boolean(header[1])),
  );
}

/** Whatever a server could echo and an error must not show. A value such as `Basic abc` also counts without its scheme. */
function secretsOf({ apiKey, headers }: EndpointOptions, url: URL): string[] {
  const values = [apiKey, ...Object.values(headers), ...url.searchParams.values()];
  return [...new Set(values.flatMap((value) => (value ? [value, value.replace(/^\S+ /, '')] : [])))];
}

/** Says what is wrong without quoting it, since a URL can hold a secret. */
function urlProblem(url: string): string | undefined {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return 'its URL must be a valid http:// or https:// address.';
  const { username, password } = new URL(url);
  return username || password ? 'its URL must not hold a user name or password.' : undefined;
}

function attribute(error: DecisionError, provider: string, requestId?: string): DecisionError {
  return addContext(error, { message: `${provider} failed. ${error.message}`, provider, requestId });
}
