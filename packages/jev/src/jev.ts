import {
  createEndpoint,
  type Endpoint,
  HTTP_OPTION_NAMES,
  type HttpOptions,
  headersOption,
  isWithin,
  keyAdvice,
  providerMethods,
  setting,
  sourceOf,
  unsupported,
} from '@decisions/http';
import {
  type DecideOptions,
  DecisionError,
  type DecisionProvider,
  type DecisionResponse,
  type ProviderAbilities,
  type ProviderLimits,
  type ProviderPrice,
  type ProviderRequest,
} from '@decisions/protocol';
import {
  checkOptionNames,
  inputObstacle,
  limitsSchema,
  parseInput,
  withoutUndefined,
} from '@decisions/protocol/internal';
import { addressOf, hostAt, type Location, modelInUrl, withoutVersion } from './address';
import { checkStateWasRead } from './cut-state';
import { decode } from './decode';
import { type Destination, encode } from './encode';
import { forModel, HOSTS, type Host, type JevHost, TYPESAFE } from './hosts';

const KEY_WITHHELD =
  'No key was sent: TYPESAFE_API_KEY goes only to TypeSafe and to TYPESAFE_BASE_URL. Pass apiKey to jev() for this host.';

export interface JevOptions<Id extends string = 'jev'> extends HttpOptions {
  /**
   * Sets the default id, URL, model, price and limits, and how images are sent. No `TYPESAFE_` variable is then read.
   * If left out, a host is told by its URL.
   */
  readonly host?: JevHost | undefined;
  /** Cloudflare's account id, unless the URL holds it. */
  readonly accountId?: string | undefined;
  /** If left out, `TYPESAFE_API_KEY`, which goes only to TypeSafe and `TYPESAFE_BASE_URL`. Other hosts may need none. */
  readonly apiKey?: string | undefined;
  /** The host's path, such as `/v1/systemone`, is appended. Default: the host's, `TYPESAFE_BASE_URL`, or TypeSafe's. */
  readonly baseUrl?: string | undefined;
  /** The whole URL to post to, for a host with another path. It takes the place of `baseUrl`. */
  readonly url?: string | undefined;
  /** The default model. Default: `TYPESAFE_DEFAULT_MODEL` where `TYPESAFE_API_KEY` would go, else the host's. */
  readonly model?: string | undefined;
  /** Each takes the place of the host's limit of that name, for every model. */
  readonly limits?: ProviderLimits | undefined;
  /** Says that the host keeps no data, so that it may take calls that ask for `zeroRetention`. Default: `false`. */
  readonly zeroRetention?: boolean | undefined;
  /** Lets one client hold several hosts that speak this format. Default: `host`, else `jev`. */
  readonly id?: Id | undefined;
}

export interface JevProvider<Id extends string = 'jev'> extends DecisionProvider<Id> {
  decide(request: ProviderRequest, options?: DecideOptions): Promise<DecisionResponse>;
}

/** How a request for one model is sent. */
interface Plan {
  readonly endpoint: Endpoint;
  readonly abilities: ProviderAbilities<false>;
  readonly destination: Destination;
}

const OPTION_NAMES = [
  'host',
  'accountId',
  'apiKey',
  'baseUrl',
  'url',
  'model',
  'limits',
  'zeroRetention',
  'id',
  ...HTTP_OPTION_NAMES,
];

/** TypeSafe Jev, or any host that speaks its format. */
export function jev<const Name extends JevHost, const Id extends string = Name>(
  options: JevOptions<Id> & { readonly host: Name },
): JevProvider<NoInfer<Id>>;
export function jev<const Id extends string = 'jev'>(options?: JevOptions<Id>): JevProvider<NoInfer<Id>>;
export function jev(options: JevOptions<string> = {}): JevProvider<string> {
  checkOptionNames('jev()', options, OPTION_NAMES);
  const { id = options.host ?? 'jev', zeroRetention = false } = options;
  if (typeof zeroRetention !== 'boolean') throw invalid('zeroRetention must be true or false.');
  const location = locate(options);
  const { host } = location;
  const headers = headersOption(id, options.headers);
  const limits = withoutUndefined(parseInput(limitsSchema, options.limits ?? {}, ['limits'])) as ProviderLimits;

  const reached = addressOf(location, '').url;
  const isTypeSafe = isWithin(reached, TYPESAFE.baseUrl);
  const namedBase = setting(undefined, 'TYPESAFE_BASE_URL');
  const isNamedBase = [reached, location.url].some((url) => isWithin(url, namedBase && withoutVersion(namedBase)));
  const readsVariables = !options.host && (isTypeSafe || isNamedBase);
  const model =
    (readsVariables ? setting(options.model, 'TYPESAFE_DEFAULT_MODEL') : options.model?.trim()) ||
    modelInUrl(location.url) ||
    host.models[0];
  if (!model || model === '*') throw invalid(`host "${options.host}" needs model, the name of the one that it serves.`);
  // An `apiKey` that is present but undefined, as from a missing variable, must not borrow the environment's key.
  const hasOwnKey = 'apiKey' in options;
  const apiKey = hasOwnKey || !readsVariables ? options.apiKey?.trim() : setting(undefined, 'TYPESAFE_API_KEY');

  const { url, lacksAccount } = addressOf(location, model);
  const missing = (): string | undefined => {
    if (lacksAccount) return "pass Cloudflare's accountId to jev().";
    if (apiKey) return undefined;
    if (isTypeSafe) return keyAdvice(options, 'TYPESAFE_API_KEY');
    const needsKey = !host.isSelfHosted && isWithin(url, host.baseUrl) && !headers.authorization;
    return needsKey ? `pass jev() an apiKey for ${new URL(url).host}.` : undefined;
  };
  const shared = {
    ...options,
    provider: id,
    requestIdHeader: host.requestIdHeader ?? 'x-typesafe-request-id',
    apiKey,
    authAdvice: hasOwnKey || readsVariables || headers.authorization ? undefined : KEY_WITHHELD,
    headers,
    problem: missing(),
  };
  const main = createEndpoint({ ...shared, url });

  const abilitiesOf = (name: string): ProviderAbilities<false> => {
    const traits = forModel(host.traits, name);
    return {
      questions: ['odds', 'choice', 'score'],
      maxOptions: 255,
      ...(zeroRetention && { zeroRetention }),
      ...(traits?.imageForm && { images: true }),
      ...traits?.limits,
      ...limits,
    };
  };
  const planFor = (name: string, hasImages: boolean): Plan => {
    const address = addressOf(location, name, hasImages);
    return {
      endpoint: address.url === url ? main : createEndpoint({ ...shared, url: address.url }),
      abilities: abilitiesOf(name),
      destination: { ...forModel(host.traits, name), provider: id, model: address.model },
    };
  };
  const usualPlan = planFor(model, false);
  const planOf = ({ model: name = model, images = [] }: Partial<ProviderRequest>): Plan =>
    name === model && images.length === 0 ? usualPlan : planFor(name, images.length > 0);
  const format = {
    encode(request: ProviderRequest): string[] {
      const { abilities, destination } = planOf(request);
      const obstacle = inputObstacle(abilities, request);
      if (obstacle) throw unsupported(id, `it ${obstacle}`);
      if (request.region) throw unsupported(id, `it has no endpoint in the region ${request.region}`);
      return encode(request, destination);
    },
    decode: (body: Record<string, unknown>, request: ProviderRequest) =>
      decode(body, request, planOf(request).destination),
    check({ usage }: DecisionResponse, request: ProviderRequest): void {
      const { maxStateTokens } = planOf(request).abilities;
      if (maxStateTokens && usage) checkStateWasRead(request, usage, maxStateTokens);
    },
  };

  const otherModels = host === TYPESAFE ? ['jev-*', ...(isTypeSafe ? [] : ['*'])] : host.models;
  return {
    id,
    models: [...new Set([model, ...otherModels])],
    source: sourceOf(url, headers),
    price: priceAt(host),
    abilities: { ...abilitiesOf(model), ...(!isTypeSafe && { forModel: abilitiesOf }) },
    ...providerMethods(format, (request) => planOf(request).endpoint),
  };
}

function locate({ host: name, url, baseUrl, accountId }: JevOptions<string>): Location {
  if (name !== undefined && !Object.hasOwn(HOSTS, name)) {
    throw invalid(`host must be one of ${Object.keys(HOSTS).join(', ')}. For any other, give baseUrl or url alone.`);
  }
  const named = name ? HOSTS[name] : undefined;
  const base = named ? baseUrl?.trim() || named.baseUrl : (setting(baseUrl, 'TYPESAFE_BASE_URL') ?? TYPESAFE.baseUrl);
  const host = named ?? hostAt(url ?? base);
  // Without this, a forgotten `host` would send Cloudflare's key to TypeSafe.
  if (accountId !== undefined && host !== HOSTS.cloudflare) throw invalid('accountId needs host: "cloudflare".');
  return { host, url: url ?? base, isWhole: url !== undefined, accountId: accountId?.trim() };
}

function priceAt({ prices }: Host): ProviderPrice {
  return {
    actions: 0.005,
    costUsd({ inputTokens }, { model = '' }) {
      const usdPerMillion = forModel(prices, model);
      if (!usdPerMillion) return usdPerMillion;
      return inputTokens === undefined ? undefined : (inputTokens * usdPerMillion) / 1e6;
    },
  };
}

function invalid(problem: string): DecisionError {
  return new DecisionError('decision_invalid', problem);
}
