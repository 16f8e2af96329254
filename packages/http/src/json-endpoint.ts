import { type DecideOptions, DecisionError, type ProviderRequest } from '@decisions/protocol';
import { checkOptionNames } from '@decisions/protocol/internal';
import { malformed } from './failure';
import { headersOption } from './headers';
import { createEndpoint, HTTP_OPTION_NAMES, type HttpOptions, type JsonReply } from './post';
import { joinUrl } from './setting';
import { shortDigest, sourceOf } from './source';

export interface JsonEndpointOptions extends HttpOptions {
  /** The provider's id, which errors name. */
  readonly provider: string;
  readonly baseUrl: string;
  /** Appended to `baseUrl`, before any query. */
  readonly path?: string | undefined;
  /** Sent as a bearer token. For another scheme, use `headers`. */
  readonly apiKey?: string | undefined;
  /** Any JSON that changes the answers, such as the adapter's own settings. A digest of it becomes part of `source`. */
  readonly variant?: unknown;
}

/** One address that an adapter posts to. */
export interface JsonEndpoint {
  /** For the provider's `source`. It holds no secret. */
  readonly source: string;
  /** For the provider's `whyDisabled`: the URL, key or a header cannot be used. */
  readonly whyDisabled: () => string | undefined;
  /**
   * Posts `body` as JSON, once. Anything but a 2xx with a JSON object is a `DecisionError` with the right code and reason,
   * which holds neither the key nor the state of `request`.
   */
  post(body: unknown, call: DecideOptions & { readonly request: ProviderRequest }): Promise<JsonReply>;
}

const OPTION_NAMES = ['provider', 'baseUrl', 'path', 'apiKey', 'variant', ...HTTP_OPTION_NAMES];

/** The guarded POST of the built-in adapters, for any other: pooled connections, a deadline, failure classes, redaction. */
export function jsonEndpoint(options: JsonEndpointOptions): JsonEndpoint {
  const { provider, baseUrl, path, apiKey, variant } = options;
  checkOptionNames(`${provider}'s options object`, options, OPTION_NAMES);
  if (typeof baseUrl !== 'string') throw new DecisionError('decision_invalid', 'baseUrl must be a URL.', { provider });
  const url = path ? joinUrl(baseUrl.trim(), path.replace(/^\/?/, '/')) : baseUrl.trim();
  const headers = headersOption(provider, options.headers);
  const endpoint = createEndpoint({
    ...options,
    requestIdHeader: 'x-request-id',
    url,
    apiKey: apiKey?.trim(),
    headers,
  });
  return {
    source: sourceOf(url, headers) + (variant === undefined ? '' : ` ${shortDigest(variant)}`),
    whyDisabled: () => endpoint.whyDisabled,
    post: async (body, call) =>
      endpoint.post({ encode: () => [JSON.stringify(body)], request: call.request, read: unlessAnError }, call),
  };
}

/** Some gateways send a failure under a 200. */
function unlessAnError(reply: JsonReply): JsonReply {
  if (reply.body.error) throw malformed('it holds an error');
  return reply;
}
