import {
  chooseTransport,
  createEndpoint,
  type Endpoint,
  type HttpOptions,
  joinUrl,
  keyAdvice,
  keySetting,
  providerMethods,
  publicPart,
  setting,
  type WireFormat,
} from '@decisions/http';
import type { DecideOptions, DecisionProvider, DecisionRequest, DecisionResponse } from '@decisions/protocol';
import { checkOptionNames } from '@decisions/protocol/internal';
import { decode } from './decode';
import { encode } from './encode';
import { priceAt } from './price';

const DEFAULT_MODEL = 'gpt-6-luna';
const GLOBAL_BASE = 'https://api.openai.com/v1';
const EU_BASE = 'https://eu.api.openai.com/v1';

export interface OpenAIOptions<Id extends string = 'openai'> extends HttpOptions {
  /** If left out, `OPENAI_API_KEY`. */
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
  const headers = {
    'openai-organization': setting(options.organization, 'OPENAI_ORG_ID'),
    'openai-project': setting(options.project, 'OPENAI_PROJECT_ID'),
  };

  const format: WireFormat = {
    provider: id,
    requestIdHeader: 'x-request-id',
    encode: (request) => encode(request, { defaultModel: model, promptCache }),
    decode,
  };
  const endpointAt = (base: string, key: string | undefined): Endpoint =>
    key
      ? createEndpoint(format, { url: joinUrl(base, '/decisions'), apiKey: key, headers, timeoutMs, transport })
      : { problem: keyAdvice(options, 'OPENAI_API_KEY') };
  const main = endpointAt(baseUrl, apiKey);
  const eu = euBaseUrl
    ? endpointAt(euBaseUrl, euApiKey)
    : { problem: 'with a custom base URL, set OPENAI_EU_BASE_URL to say where EU data may go.' };

  return {
    id,
    models: [...new Set([model, DEFAULT_MODEL, '*'])],
    source: [baseUrl, euBaseUrl ?? ''].map(publicPart).join(' '),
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
