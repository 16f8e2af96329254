import type { DecideOptions } from '@decisions/protocol';
import type { Cancellation } from '@decisions/protocol/internal';

/** A few times the largest reply that either service can give. */
export const MAX_REPLY_BYTES: number = 8 * 1024 * 1024;

export interface HttpRequest {
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
  /** Sent one after another, so that large images are never copied into one string. */
  readonly body: readonly string[];
}

export interface HttpReply {
  readonly status: number;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  readonly text: string;
}

export interface SendOptions extends Pick<DecideOptions, 'queue'> {
  readonly cancellation: Cancellation;
}

/** Sends one POST and reads the whole reply. It follows no redirect and never retries. */
export type Transport = (request: HttpRequest, options: SendOptions) => Promise<HttpReply>;

export const REPLY_TOO_LARGE = 'REPLY_TOO_LARGE';
export const STALE_CONNECTION = 'STALE_CONNECTION';

/** Transports tell these faults by `code`, as Node tells its own. */
export function transportError(code: typeof REPLY_TOO_LARGE | typeof STALE_CONNECTION): Error {
  return Object.assign(new Error(code), { code });
}
