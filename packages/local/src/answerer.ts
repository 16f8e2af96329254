import type { ProviderReply, ProviderRequest } from '@decisions/protocol';

export type Answer = ProviderReply['answers'][string];

export type Asked = Pick<ProviderRequest, 'state' | 'questions'>;

export interface Answered {
  readonly answers: ProviderReply['answers'];
  readonly inputTokens: number;
}

/** An open model, with its way of answering. It takes one call at a time, and checks `signal` between runs. */
export type Answerer = (asked: Asked, signal: AbortSignal) => Promise<Answered>;

export type Method = 'similarity' | 'entailment';
