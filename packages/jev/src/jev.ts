import {
  createEndpoint,
  HTTP_OPTION_NAMES,
  type HttpOptions,
  headersOption,
  isWithin,
  joinUrl,
  keyAdvice,
  providerMethods,
  setting,
  sourceOf,
} from '@decisions/http';
import type { DecideOptions, DecisionProvider, DecisionResponse, ProviderRequest } from '@decisions/protocol';
import { checkOptionNames } from '@decisions/protocol/internal';
import { decode } from './decode';
import { encode } from './encode';
import { price } from './price';

const TYPESAFE = 'https://api.typesafe.ai';
const ID_HEADER = 'x-typesafe-request-id';
const KEY_WITHHELD =
  'No key was sent: TYPESAFE_API_KEY goes only to TypeSafe and to TYPESAFE_BASE_URL. Pass apiKey to jev() for this host.';

export interface JevOptions<Id extends string = 'jev'> extends HttpOptions {
  /** If left out, `TYPESAFE_API_KEY`, which goes only to TypeSafe and `TYPESAFE_BASE_URL`. Other hosts may need none. */
  readonly apiKey?: string | undefined;
  /** `/v1/systemone` is appended. Default: `TYPESAFE_BASE_URL`, else TypeSafe's own. */
  readonly baseUrl?: string | undefined;
  /** The whole URL to post to, for a host with another path. It takes the place of `baseUrl`. */
  readonly url?: string | undefined;
  /** The default model. Default: `TYPESAFE_DEFAULT_MODEL`, else `jev-latest`. */
  readonly model?: string | undefined;
  /** Lets one client hold several hosts that speak this format. Default: `jev`. */
  readonly id?: Id | undefined;
}

export interface JevProvider<Id extends string = 'jev'> extends DecisionProvider<Id> {
  decide(request: ProviderRequest, options?: DecideOptions): Promise<DecisionResponse>;
}

/** TypeSafe Jev, or any host that speaks its format. */
export function jev<const Id extends string = 'jev'>(options: JevOptions<Id> = {}): JevProvider<NoInfer<Id>> {
  checkOptionNames('jev()', options, ['apiKey', 'baseUrl', 'url', 'model', 'id', ...HTTP_OPTION_NAMES]);
  const { id = 'jev' as Id } = options;
  const model = setting(options.model, 'TYPESAFE_DEFAULT_MODEL') ?? 'jev-latest';
  const headers = headersOption(id, options.headers);
  const baseUrl = setting(options.baseUrl, 'TYPESAFE_BASE_URL') ?? TYPESAFE;
  const url = options.url ?? joinUrl(withoutVersion(baseUrl), '/v1/systemone');
  const isTypeSafe = isWithin(url, TYPESAFE);
  const namedBase = setting(undefined, 'TYPESAFE_BASE_URL');
  const isKnownHost = isTypeSafe || isWithin(url, namedBase && withoutVersion(namedBase));
  // An `apiKey` that is present but undefined, as from a missing variable, must not borrow the environment's key.
  const hasOwnKey = 'apiKey' in options;
  const apiKey = hasOwnKey || !isKnownHost ? options.apiKey?.trim() : setting(undefined, 'TYPESAFE_API_KEY');
  const authAdvice = hasOwnKey || isKnownHost || headers.authorization ? undefined : KEY_WITHHELD;

  const problem = isTypeSafe && !apiKey ? keyAdvice(options, 'TYPESAFE_API_KEY') : undefined;
  const endpoint = createEndpoint({
    ...options,
    provider: id,
    requestIdHeader: ID_HEADER,
    url,
    apiKey,
    authAdvice,
    headers,
    problem,
  });

  return {
    id,
    models: isTypeSafe ? [model, 'jev-*'] : [model, 'jev-*', '*'],
    source: sourceOf(url, headers),
    price,
    abilities: { questions: ['odds', 'choice', 'score'], maxOptions: 255 },
    ...providerMethods({ encode: (request) => encode(request, model), decode }, () => endpoint),
  };
}

/** Other clients count /v1 as part of the base, so it often comes along. */
function withoutVersion(baseUrl: string): string {
  return baseUrl.replace(/\/v1\/*(?=\?|$)/, '');
}
