const VARIABLES_BY_PROVIDER: Readonly<Record<string, readonly string[]>> = {
  jev: ['TYPESAFE_API_KEY', 'TYPESAFE_BASE_URL'],
  openai: ['OPENAI_API_KEY', 'OPENAI_EU_API_KEY'],
};

/** Whether the environment switches a provider on. One that needs no key always is. */
export function hasKey(provider: string): boolean {
  return VARIABLES_BY_PROVIDER[provider]?.some((name) => process.env[name]?.trim()) ?? true;
}
