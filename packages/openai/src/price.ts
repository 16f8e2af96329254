import type { ProviderPrice } from '@decisions/protocol';

const USD_PER_MILLION_TOKENS = { input: 0.1, cacheRead: 0.01, cacheWrite: 0.125 } as const;
/** Past this many input tokens, the whole request costs double. */
const LONG_INPUT_TOKENS = 272_000;
const REGIONAL_UPLIFT = 1.1;

export function priceAt(baseUrl: string): ProviderPrice {
  const isRegionalHost = /^https:\/\/\w+\.api\.openai\.com\//.test(baseUrl);
  return {
    actions: 0.01,
    costUsd({ inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 }, { model, region }) {
      if (inputTokens === undefined || model !== 'gpt-6-luna') return undefined;
      const { input, cacheRead, cacheWrite } = USD_PER_MILLION_TOKENS;
      const usd = (inputTokens * input + cacheReadTokens * cacheRead + cacheWriteTokens * cacheWrite) / 1e6;
      const isLong = inputTokens + cacheReadTokens + cacheWriteTokens > LONG_INPUT_TOKENS;
      return usd * (isLong ? 2 : 1) * (region || isRegionalHost ? REGIONAL_UPLIFT : 1);
    },
  };
}
