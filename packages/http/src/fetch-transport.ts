import { MAX_REPLY_BYTES, REPLY_TOO_LARGE, type Transport, transportError } from './transport';

/** The part of `fetch` that is used, typed by shape so that any implementation fits. */
export type Fetch = (
  url: string,
  init: { method: 'POST'; headers: Record<string, string>; body: string; redirect: 'manual'; signal: AbortSignal },
) => Promise<{
  readonly status: number;
  readonly headers: { forEach(visit: (value: string, name: string) => void): void };
  readonly body: {
    getReader(): { read(): Promise<{ readonly value?: Uint8Array | undefined }>; cancel(): Promise<void> };
  } | null;
}>;

export function fetchTransport(fetch: Fetch): Transport {
  return async ({ url, headers, body }, { cancellation: { signal } }) => {
    const response = await fetch(url.href, {
      method: 'POST',
      headers: { ...headers },
      body: body.join(''),
      redirect: 'manual',
      signal,
    });
    const replyHeaders: Record<string, string> = {};
    response.headers.forEach((value, name) => {
      replyHeaders[name] = value;
    });

    const reader = response.body?.getReader();
    const decoder = new TextDecoder();
    let text = '';
    let size = 0;
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      size += chunk.value.length;
      if (size > MAX_REPLY_BYTES) {
        await reader?.cancel();
        throw transportError(REPLY_TOO_LARGE);
      }
      text += decoder.decode(chunk.value, { stream: true });
    }
    return { status: response.status, headers: replyHeaders, text: text + decoder.decode() };
  };
}
