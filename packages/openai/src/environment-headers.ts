import { type RequestHeaders, setting } from '@decisions/http';

export const GLOBAL_BASE = 'https://api.openai.com/v1';

export function isOpenAIHost(base: string): boolean {
  return /^https:\/\/(\w+\.)?api\.openai\.com(\/|$)/i.test(base);
}

interface Caller {
  readonly baseUrl: string;
  /** It was given an `apiKey`, and so does not use the environment's. */
  readonly hasOwnKey: boolean;
}

/** The headers that the official client takes from the environment, as far as they were meant for `base`. */
export function environmentHeaders(
  base: string,
  { baseUrl, hasOwnKey }: Caller,
): { readonly account: RequestHeaders; readonly custom: RequestHeaders } {
  const home = setting(undefined, 'OPENAI_BASE_URL') ?? (hasOwnKey ? GLOBAL_BASE : baseUrl);
  const isHome = isOpenAIHost(home) ? isOpenAIHost(base) : originOf(base) === originOf(home);
  const account = {
    'openai-organization': setting(undefined, 'OPENAI_ORG_ID'),
    'openai-project': setting(undefined, 'OPENAI_PROJECT_ID'),
  };
  const custom = customHeaders().filter(([name]) => !(hasOwnKey && name === 'authorization'));
  return {
    // These also go wherever the environment's key goes, since they say which of its accounts pays.
    account: isHome || !hasOwnKey || isOpenAIHost(base) ? account : {},
    custom: isHome ? Object.fromEntries(custom) : {},
  };
}

/** One `Name: value` to a line. */
function customHeaders(): [name: string, value: string][] {
  const lines = (setting(undefined, 'OPENAI_CUSTOM_HEADERS') ?? '').matchAll(/^([^:\n]*):(.*)$/gm);
  return Array.from(lines, ([, name = '', value = '']) => [name.trim().toLowerCase(), value.trim()]);
}

function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : url;
}
