// The AI SDK's Experimental_DecisionModelV4, typed by shape so that the bridges import nothing from it.

type Json = string | number | boolean | null | readonly Json[] | { readonly [key: string]: Json | undefined };

export type AiInput = Exclude<Json, number | boolean | null>;

export type AiQuestion = { readonly instructions?: AiInput | null } & (
  | {
      readonly type: 'boolean';
      readonly criteria?: { readonly true?: AiInput | null; readonly false?: AiInput | null } | null;
    }
  | { readonly type: 'choice'; readonly criteria: Readonly<Record<string, AiInput | null>> }
  | { readonly type: 'score'; readonly criteria: readonly (AiInput | null)[] }
  | { readonly type: 'box' }
);

export type AiStatePart =
  | { type: 'text'; text: string }
  | { type: 'json'; value: Json }
  | { type: 'file'; mediaType: string; data: { type: string; data?: string | Uint8Array } };

export interface AiCall {
  state: readonly AiStatePart[];
  questions: Readonly<Record<string, AiQuestion>>;
  abortSignal?: AbortSignal;
  maxOutputTokens?: number;
  reasoning?: string;
  providerOptions?: Record<string, object>;
}

export type AiAnswer =
  | { type: 'boolean'; probability: number }
  | { type: 'choice'; choice: string; probabilities?: Record<string, number> }
  | { type: 'score'; score: number; probabilities?: Record<string, number> }
  | { type: 'box'; box: { top: number; bottom: number; left: number; right: number } }
  | { type: 'refusal' };

export type AiMetadata = { readonly [key: string]: Json | undefined };

export interface AiResult<Warning> {
  answers: Record<string, AiAnswer>;
  rounding?: { probabilityDecimals?: number; scoreDecimals?: number };
  usage?: { inputTokens?: number; outputTokens?: number };
  warnings: Warning[];
  providerMetadata?: Record<string, AiMetadata>;
  response?: { id?: string; modelId?: string; headers?: Record<string, string> };
}

/** A decision model of the Vercel AI SDK. */
export interface AiSdkModel<Warning = { type: 'unsupported'; feature: string }> {
  readonly specificationVersion: 'v4';
  readonly provider: string;
  readonly modelId: string;
  readonly supportedQuestionTypes: readonly AiQuestion['type'][];
  doDecide(call: AiCall): PromiseLike<AiResult<Warning>>;
}
