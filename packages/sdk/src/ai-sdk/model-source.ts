import { shortDigest, sourceOf } from '@decisions/http';
import type { AiCall, AiSdkModel } from './model';

const VENDOR_HOST = /^https:\/\/(api\.openai\.com|api\.typesafe\.ai|ai-gateway\.vercel\.sh)\/[^#]*$/;

interface ModelConfig {
  readonly baseURL?: unknown;
  url?(route: { path: string; modelId: string }): unknown;
}

/** The model's provider name, and a digest of what else picks who answers: a custom address, and the options. */
export function modelSource(model: AiSdkModel<unknown>, providerOptions: AiCall['providerOptions']): string {
  const address = customAddress(model);
  return address || providerOptions ? `${model.provider}#${shortDigest([address, providerOptions])}` : model.provider;
}

/** The AI SDK's interface does not give the address, but its own models keep it in `config`. */
function customAddress(model: AiSdkModel<unknown>): string | undefined {
  try {
    const { config } = model as { config?: ModelConfig };
    const url = config?.baseURL ?? config?.url?.({ path: '', modelId: model.modelId });
    const address = typeof url === 'string' ? sourceOf(url) : undefined;
    return address && !VENDOR_HOST.test(address) ? address : undefined;
  } catch {
    return undefined;
  }
}
