import type { ProviderPrice } from '@decisions/protocol';

const USD_PER_MILLION_INPUT_TOKENS = 0.042;
/** Other versions may cost more or less. The aliases stand for one of these until a reply names the version. */
const PRICED_MODEL = /^jev-(latest|preview|1\.1[34](\.0)?)$/;

export const price: ProviderPrice = Object.freeze<ProviderPrice>({
  actions: 0.005,
  costUsd: ({ inputTokens }, { model = '' }) =>
    inputTokens !== undefined && PRICED_MODEL.test(model)
      ? (inputTokens * USD_PER_MILLION_INPUT_TOKENS) / 1e6
      : undefined,
});
