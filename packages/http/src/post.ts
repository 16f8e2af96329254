import { type DecideOptions, DecisionError, type ProviderRequest, redact } from '@decisions/protocol';
import { AttemptOptions, addContext, Cancellation, onAbort, withDeadline } from '@decisions/protocol/internal';
import { chooseTransport, type TransportOptions } from './choose-transport';
import { isRelayedRefusal, isSuccess, statedFailure, transportFailure } from './failure';
import { headersProblem, type RequestHeaders } from './headers';
import { parseReply } from './parse-reply';
import { reportedCostUsd, reportedId, showableId } from './reply-facts';
import type { HttpReply } from './transport';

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

export const HTTP_OPTION_NAMES: readonly (keyof HttpOptions)[] = ['timeoutMs', 'headers', 'fetch', 'maxConnections'];

export interface EndpointOptions extends HttpOptions {
  readonly provider: string;
  readonly requestIdHeader: string;
  readonly url: string;
  readonly apiKey: string | undefined;
  readonly headers: RequestHeaders;
  /** Added to the error when the host refuses the caller. */
  readonly authAdvice?: string | undefined;
  /** Why the adapter is switched off, such as a missing key. */
  readonly problem?: string | undefined;
}

/** A 2xx reply that holds a JSON object. */
export interface JsonReply {
  readonly body: Record<string, unknown>;
  /** The host's id for the exchange, if it gave one that is fit to show. */
  readonly requestId: string | undefined;
  /** What the host says that it charged, if it does. */
  readonly costUsd: number | undefined;
}

export interface Exchange<Result> {
  /** Gives JSON, in parts that are sent one after another. */
  encode(request: ProviderRequest): readonly string[];
  /** What is being asked. Its state is kept out of errors. */
  readonly request: ProviderRequest;
  /** Throws a `DecisionError` for a reply that is of no use. */
  read(reply: JsonReply, request: ProviderRequest): Result;
  /** What a gateway's error comes to when it only relays a refusal. Without this it is a failure. */
  readRefusal?(requestId: string | undefined, request: ProviderRequest): Result | undefined;
}

/** Where requests go. One that is switched off fails on use, not on creation, so that a client can fall back. */
export interface Endpoint {
  readonly whyDisabled?: string;
  post<Result>(exchange: Exchange<Result>, call: DecideOptions): Promise<Result>;
}

export function switchedOff(provider: string, problem: string): Endpoint {
  const whyDisabled = `${provider} is switched off: ${problem}`;
  const details = { provider, reason: 'disabled' } as const;
  return { whyDisabled, post: () => Promise.reject(new DecisionError('decision_disabled', whyDisabled, details)) };
}

/** One guarded POST: deadline, reply cap, failure classes and redaction. It never retries. */
export function createEndpoint(options: EndpointOptions): Endpoint {
  const { provider, requestIdHeader, apiKey, authAdvice, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const transport = chooseTransport(provider, options);
  if (!(timeoutMs > 0 && timeoutMs <= MAX_TIMER_MS)) {
    throw new DecisionError('decision_invalid', `timeoutMs must be from 1 to ${MAX_TIMER_MS}.`, { provider });
  }
  const headers = requestHeaders(options);
  const problem =
    options.problem ??
    urlProblem(options.url) ??
    headersProblem({ authorization: apiKey }) ??
    headersProblem(options.headers);
  if (problem) return switchedOff(provider, problem);
  const url = new URL(options.url);
  const secrets = secretsOf(options, url);
  // Step by step, since a whole long path looks like encoded data to `redact`.
  const path = url.pathname.replace(/[^/]+/g, (step) => redact(step, [apiKey]));

  const toJsonReply = (reply: HttpReply): JsonReply => {
    const body = parseReply(reply);
    const requestId = showableId(reportedId(reply.headers, requestIdHeader, body.id), secrets);
    return { body, requestId, costUsd: reportedCostUsd(reply.headers, Object(body.usage).cost) };
  };

  const withinLimit = (
    call: DecideOptions,
    send: (cancellation: Cancellation) => Promise<HttpReply>,
  ): Promise<HttpReply> => {
    const { timeoutMs: callerLimitMs = Number.POSITIVE_INFINITY } = call;
    // A caller that times the queue keeps its own deadline, and may extend it.
    const isCallersDeadline = call.queue && callerLimitMs <= timeoutMs;
    const callers = isCallersDeadline && AttemptOptions.cancellationOf(call);
    if (callers) return send(callers);
    const { signal } = call;
    if (!(isCallersDeadline && signal))
      return withDeadline({ provider, timeoutMs: Math.min(timeoutMs, callerLimitMs), signal }, send);
    signal.throwIfAborted();
    const cancellation = new Cancellation();
    const unlisten = onAbort(signal, (reason) => cancellation.cancel(reason));
    return send(cancellation).finally(unlisten);
  };

  const post: Endpoint['post'] = async ({ encode, request, read, readRefusal }, call) => {
    const body = encode(request);
    const scrub = (text: string): string => redact(text, [...secrets, request.state]);
    const send = (cancellation: Cancellation): Promise<HttpReply> =>
      transport({ url, headers, body }, { cancellation, queue: call.queue }).catch((error: unknown) => {
        cancellation.throwIfCancelled();
        // A setting such as the proxy's is at fault, and the provider was never asked.
        if (error instanceof DecisionError && error.reason === 'disabled') throw addContext(error, { provider });
        throw attribute(transportFailure(error, url, scrub), provider);
      });
    const reply = await withinLimit(call, send);
    let unreadable: DecisionError | undefined;
    try {
      if (isSuccess(reply)) return read(toJsonReply(reply), request);
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      unreadable = error;
    }
    const id = showableId(reportedId(reply.headers, requestIdHeader), [...secrets, JSON.stringify(request.state)]);
    const refusal = isRelayedRefusal(reply, request) ? readRefusal?.(id, request) : undefined;
    if (refusal) return refusal;
    // A 2xx that holds no answers can still state a failure, which says more than that it is malformed.
    const failure = statedFailure(reply, { request, scrub, path, authAdvice });
    throw attribute(failure ?? (unreadable as DecisionError), provider, id);
  };
  return { post };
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
