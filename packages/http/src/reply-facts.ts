// What hosts and gateways report beside the answers: the cost, the id of the exchange and how long to wait.
import type { HttpReply } from './transport';

type ReplyHeaders = HttpReply['headers'];

/** A run of this many characters that is also in a secret is an echo, not a coincidence. */
const ECHO_LENGTH = 8;
const MIN_SECRET_LENGTH = 3;

function header(headers: ReplyHeaders, name: string): string | undefined {
  const value = headers[name];
  return (typeof value === 'string' ? value : value?.[0]) || undefined;
}

/** A number from 0 up, also when it is written as a decimal string. */
function amount(value: unknown): number | undefined {
  const number = typeof value === 'string' && /^\d*\.?\d+(e[+-]?\d+)?$/i.test(value) ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) && number >= 0 ? number : undefined;
}

/** A gateway's header comes first, since the cost in a body that it passes on is its upstream's. */
export function reportedCostUsd(headers: ReplyHeaders, costInBody: unknown): number | undefined {
  return amount(header(headers, 'x-litellm-response-cost')) ?? amount(costInBody);
}

/** The id given by the host that was called. The general headers come last, since any proxy may add them. */
export function reportedId(headers: ReplyHeaders, ownHeader: string, idInBody?: unknown): string | undefined {
  return (
    header(headers, 'x-litellm-call-id') ??
    header(headers, ownHeader) ??
    (typeof idInBody === 'string' ? idInBody : undefined) ??
    header(headers, 'x-request-id') ??
    header(headers, 'apim-request-id') ??
    header(headers, 'request-id')
  );
}

/** An id reaches errors and logs, so one that is not a short word, or that shares text with a secret, is dropped. */
export function showableId(id: string | undefined, secrets: readonly string[]): string | undefined {
  if (id === undefined || !/^[\w.:=+/-]{1,128}$/.test(id)) return undefined;
  const run = Math.min(ECHO_LENGTH, id.length);
  for (const secret of secrets) {
    if (secret.length >= MIN_SECRET_LENGTH && id.includes(secret)) return undefined;
    for (let at = 0; at + run <= id.length; at++) if (secret.includes(id.slice(at, at + run))) return undefined;
  }
  return id;
}

/** LiteLLM passes on its upstream's headers under a prefix. */
export function reportedWaitMs(headers: ReplyHeaders, secondsInBody: number | undefined): number | undefined {
  const waitsMs = ['', 'llm_provider-'].flatMap((prefix) => {
    const after = header(headers, `${prefix}retry-after`) ?? '';
    return [
      amount(header(headers, `${prefix}retry-after-ms`)),
      after.endsWith('GMT') ? Math.max(0, Date.parse(after) - Date.now()) : (amount(after) ?? Number.NaN) * 1000,
    ];
  });
  return [...waitsMs, (secondsInBody ?? Number.NaN) * 1000].find(Number.isFinite);
}
