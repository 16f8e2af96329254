import {
  chooseTransport,
  createEndpoint,
  type Endpoint,
  type HttpOptions,
  headersOption,
  joinUrl,
  keyAdvice,
  keySetting,
  providerMethods,
  type RequestHeaders,
  setting,
  sourceOf,
  type WireFormat,
} from '@decisions/http';
import type { DecideOptions, DecisionProvider, DecisionRequest, DecisionResponse } from '@decisions/protocol';
import { checkOptionNames, withoutUndefined } from '@decisions/protocol/internal';
import { decode } from './decode';
import { encode } from './encode';
import { environmentHeaders, GLOBAL_BASE, isOpenAIHost } from './environment-headers';
import { priceAt } from './price';

const DEFAULT_MODEL = 'gpt-6-luna';
const EU_BASE = 'https://eu.api.openai.com/v1';

export interface OpenAIOptions<Id extends string = 'openai'> extends HttpOptions {
  /** If left out, `OPENAI_API_KEY`. With `''`, another host than OpenAI's is called without a key. */
  readonly apiKey?: string | undefined;
  /** Ends in `/v1`. Default: `OPENAI_BASE_URL`, else OpenAI's own. */
  readonly baseUrl?: string | undefined;
  /** For `region: 'eu'`. Default: `apiKey`, else `OPENAI_EU_API_KEY`, else `OPENAI_API_KEY`. */
  readonly euApiKey?: string | undefined;
  /** For `region: 'eu'`. Default: `OPENAI_EU_BASE_URL`, else OpenAI's EU host. A custom `baseUrl` requires it. */
  readonly euBaseUrl?: string | undefined;
  /** Default: `OPENAI_ORG_ID`. */
  readonly organization?: string | undefined;
  /** Default: `OPENAI_PROJECT_ID`. */
  readonly project?: string | undefined;
  /** The default model. Default: `gpt-6-luna`. */
  readonly model?: string | undefined;
  /** OpenAI caches input from 1,024 tokens up and charges 25% more to write it. `false` stops that. Default: `true`. */
  readonly promptCache?: boolean | undefined;
  /** Lets one client hold several hosts that speak this format. Default: `openai`. */
  readonly id?: Id | undefined;
}

export interface OpenAIProvider<Id extends string = 'openai'> extends DecisionProvider<Id> {
  decide(request: DecisionRequest, options?: DecideOptions): Promise<DecisionResponse>;
}

const OPTION_NAMES: readonly (keyof OpenAIOptions)[] = [
  'apiKey',
  'baseUrl',
  'euApiKey',
  'euBaseUrl',
  'organization',
  'project',
  'model',
  'promptCache',
  'id',
  'timeoutMs',
  'headers',
  'fetch',
  'maxConnections',
];

/** OpenAI Decisions, or any host that speaks its format. */
export function openai<const Id extends string = 'openai'>(
  options: OpenAIOptions<Id> = {},
): OpenAIProvider<NoInfer<Id>> {
  checkOptionNames('openai()', options, OPTION_NAMES);
  const { id = 'openai' as Id, model = DEFAULT_MODEL, promptCache = true, timeoutMs } = options;
  const transport = chooseTransport(id, options);
  const apiKey = keySetting(options, 'OPENAI_API_KEY');
  const euApiKey = options.euApiKey?.trim() || (keySetting(options, 'OPENAI_EU_API_KEY') ?? apiKey);
  const baseUrl = (setting(options.baseUrl, 'OPENAI_BASE_URL') ?? GLOBAL_BASE).replace(/\/+$/, '');
  const isOpenAI = baseUrl === GLOBAL_BASE || baseUrl === EU_BASE;
  const euBaseUrl = setting(options.euBaseUrl, 'OPENAI_EU_BASE_URL') ?? (isOpenAI ? EU_BASE : undefined);
  const given = headersOption(id, options.headers);
  const givenAccount = withoutUndefined({
    'openai-organization': options.organization?.trim(),
    'openai-project': options.project?.trim(),
  });
  const environmentAt = (base: string) => environmentHeaders(base, { baseUrl, hasOwnKey: 'apiKey' in options });
  const headersAt = (base: string): RequestHeaders => {
    const { account, custom } = environmentAt(base);
    return { ...account, ...custom, ...givenAccount, ...given };
  };
  const sourceAt = (base: string | undefined): string =>
    base ? sourceOf(base, { ...environmentAt(base).custom, ...given }) : '';

  const format: WireFormat = {
    provider: id,
    requestIdHeader: 'x-request-id',
    encode: (request) => encode(request, { defaultModel: model, promptCache }),
    decode,
  };
  const endpointAt = (base: string, key: string | undefined): Endpoint =>
    key || (options.apiKey?.trim() === '' && !isOpenAIHost(base))
      ? createEndpoint(format, {
          url: joinUrl(base, '/decisions'),
          apiKey: key,
          headers: headersAt(base),
          timeoutMs,
          transport,
        })
      : { problem: keyAdvice(options, 'OPENAI_API_KEY') };
  const main = endpointAt(baseUrl, apiKey);
  const eu = euBaseUrl
    ? endpointAt(euBaseUrl, euApiKey)
    : { problem: 'with a custom base URL, set OPENAI_EU_BASE_URL to say where EU data may go.' };

  return {
    id,
    models: [...new Set([model, DEFAULT_MODEL, '*'])],
    source: [baseUrl, euBaseUrl].map(sourceAt).join(' '),
    price: priceAt(baseUrl),
    abilities: {
      questions: ['odds', 'choice', 'score'],
      maxOptions: 255,
      images: true,
      regions: ['eu'],
      zeroRetention: true,
    },
    ...providerMethods(id, (region) => (region === 'eu' ? eu : main)),
  };
}
