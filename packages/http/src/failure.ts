import { DecisionError, type FailureReason } from '@decisions/protocol';
import type { ErrorBody } from './error-body';
import { type HttpReply, MAX_REPLY_BYTES, REPLY_TOO_LARGE, STALE_CONNECTION } from './transport';

/** Text from outside passes through this before it reaches an error. */
type Scrub = (text: string) => string;

export function malformed(problem: string): DecisionError {
  return new DecisionError('decision_unavailable', `The reply is malformed: ${problem}.`, {
    reason: 'malformed_reply',
  });
}

/** The error for a status outside 2xx. */
export function statusFailure(reply: HttpReply, body: ErrorBody, scrub: Scrub): DecisionError {
  const reason = statusReason(reply.status, body);
  const explanation = ownExplanation(reply.status, body, reason) ?? scrub(body.message);
  const message = `HTTP ${reply.status}${explanation ? `: ${explanation}` : '.'}`;
  return new DecisionError(reason ? 'decision_unavailable' : 'decision_rejected', message, {
    reason,
    upstreamStatus: reply.status,
    retryAfterMs: retryAfterMs(reply.headers),
  });
}

/** Absent when the request itself is at fault, so that another provider would do no better. */
function statusReason(status: number, body: ErrorBody): FailureReason | undefined {
  const has = (...kinds: string[]): boolean => kinds.some((kind) => body.kinds.includes(kind));
  if (isRelayedRefusal(status, body)) return 'blocked';
  switch (status) {
    case 401:
    case 407:
      return 'auth';
    case 402:
      return 'quota';
    case 403:
      return has('authentication_error', 'invalid_request_error') ? 'auth' : 'blocked';
    case 408:
    case 409:
      return 'provider_error';
    case 429:
      return has('insufficient_quota') ? 'quota' : 'rate_limited';
    default:
      return status >= 400 && status < 500 ? undefined : 'provider_error';
  }
}

/** OpenRouter turns one refused question into a 502 for the whole call. */
export function isRelayedRefusal(status: number, body: ErrorBody): boolean {
  return status === 502 && body.message.includes('refused to answer question');
}

function ownExplanation(status: number, body: ErrorBody, reason: FailureReason | undefined): string | undefined {
  if (status >= 300 && status < 400) return 'a redirect, which is never followed. Check the base URL.';
  if (body.kinds.includes('max_tokens_exceeded')) return 'the state and questions exceed the token limit.';
  if (reason === 'blocked' && !body.message) return 'a firewall blocked this request, probably for its content.';
  return undefined;
}

function retryAfterMs(headers: HttpReply['headers']): number | undefined {
  const after = String(headers['retry-after']);
  const candidates = [Number(headers['retry-after-ms'] || Number.NaN), Number(after || Number.NaN) * 1000];
  if (after.endsWith('GMT')) candidates.push(Math.max(0, Date.parse(after) - Date.now()));
  return candidates.find((waitMs) => Number.isFinite(waitMs) && waitMs >= 0);
}

/** The error for an exchange that did not complete. The original is dropped: it can hold the request. */
export function transportFailure(error: unknown, url: URL, scrub: Scrub): DecisionError {
  const { code, cause, message } = Object(error) as { code?: unknown; cause?: { code?: unknown }; message?: unknown };
  if (code === REPLY_TOO_LARGE) return malformed(`it is larger than ${MAX_REPLY_BYTES / 2 ** 20} MiB`);
  if (code === STALE_CONNECTION) {
    return new DecisionError('decision_unavailable', `${url.host} closed a kept-alive connection without replying.`, {
      reason: 'stale_connection',
    });
  }
  const detail = [code, cause?.code, message].find((part) => typeof part === 'string') ?? 'no cause given';
  return new DecisionError('decision_unavailable', `The connection to ${url.host} failed (${scrub(detail)}).`, {
    reason: 'network',
  });
}
