import type { ProviderReply } from '@decisions/protocol';
import type { Fallback } from '@decisions/protocol/internal';

/** An entry of the cache, as JSON. A reader checks `response` like any provider's reply. */
export interface CachedAnswer {
  readonly storedAtMs: number;
  readonly provider: string;
  readonly response: ProviderReply;
  readonly fallback?: Fallback | undefined;
  /** Of the call that paid for it. */
  readonly decisionId: string;
  /** When that call began. An erasure after that voids the entry. Default: `storedAtMs`. */
  readonly askedAtMs?: number | undefined;
  /** The marks of erasure that cover that call. With no list, anyone's erasure voids the entry. */
  readonly erasureKeys?: readonly string[] | undefined;
}
