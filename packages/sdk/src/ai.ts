export { type AiSdkProviderOptions, fromAiSdk } from './ai-sdk/from-ai-sdk';
export type { AiSdkModel } from './ai-sdk/model';
export { toAiSdk } from './ai-sdk/to-ai-sdk';
