// What the environment says was written for OpenAI, or for the bases that it names. No other host gets any of it.
import { isWithin, type RequestHeaders, setting } from '@decisions/http';

const variable = (name: string): string | undefined => setting(undefined, name);

/** OpenAI's global host or a regional one, over HTTPS on the usual port. */
export function isOpenAIHost(base: string): boolean {
  return URL.canParse(base) && /^https:\/\/(\w+\.)?api\.openai\.com$/.test(new URL(base).origin);
}

function namedBases(): string[] {
  return ['OPENAI_BASE_URL', 'OPENAI_EU_BASE_URL'].flatMap((name) => variable(name) ?? []);
}

/** Whether the environment's key and account may go to `base`. */
export function isKnownBase(base: string): boolean {
  return isOpenAIHost(base) || namedBases().some((named) => isWithin(base, named));
}

export function environmentKey(base: string, region: 'eu' | undefined): string | undefined {
  const takesEuKey = region === 'eu' && (isOpenAIHost(base) || isWithin(base, variable('OPENAI_EU_BASE_URL')));
  if (takesEuKey) return variable('OPENAI_EU_API_KEY') ?? variable('OPENAI_API_KEY');
  return isKnownBase(base) ? variable('OPENAI_API_KEY') : undefined;
}

/** The headers that say which account pays. */
export function accountHeaders(base: string): RequestHeaders {
  if (!isKnownBase(base)) return {};
  return { 'openai-organization': variable('OPENAI_ORG_ID'), 'openai-project': variable('OPENAI_PROJECT_ID') };
}

/** One `Name: value` to a line. Beside a custom `OPENAI_BASE_URL` they are that gateway's, and OpenAI gets none. */
export function customHeaders(base: string): RequestHeaders {
  const named = variable('OPENAI_BASE_URL');
  const isMeant = named === undefined || isOpenAIHost(named) ? isOpenAIHost(base) : isWithin(base, named);
  if (!isMeant) return {};
  const lines = (variable('OPENAI_CUSTOM_HEADERS') ?? '').matchAll(/^([^:\n]*):(.*)$/gm);
  return Object.fromEntries(
    Array.from(lines, ([, name = '', value = '']) => [name.trim().toLowerCase(), value.trim()]),
  );
}

/** `OPENAI_ZERO_RETENTION` speaks for the bases that the environment names. With none, it can only mean the one in code. */
export function offersZeroRetention(base: string): boolean {
  if (isOpenAIHost(base)) return true;
  return variable('OPENAI_ZERO_RETENTION') === '1' && (namedBases().length === 0 || isKnownBase(base));
}
