import type { QuestionKind } from './question';
import type { ProviderRequest, Region } from './request';
import type { ProviderReply, Usage } from './response';

/** What a provider can do, as data, so that an impossible call fails before any I/O. Absent means no. */
export interface ProviderAbilities<BooleanAnswers extends boolean = boolean> {
  readonly questions: readonly QuestionKind[];
  /** The most options that a choice may have. Absent: as many as the client allows. */
  readonly maxOptions?: number;
  readonly images?: boolean;
  /** Regions that it can keep a request within. */
  readonly regions?: readonly Region[];
  readonly zeroRetention?: boolean;
  /** Its answers are too weak to approve anything. A gate allows on them only under cut-offs calibrated for it. */
  readonly weakAnswers?: boolean;
  /** It may answer a yes-or-no question with a bare `boolean` in place of odds. */
  readonly booleanAnswers?: BooleanAnswers;
}

export interface ProviderPrice {
  /** Charged for each answered call, to a millionth of an action. */
  readonly actions: number;
  /** Estimates the provider's own bill for one call. `undefined` means unknown, as for a model with no known price. */
  readonly costUsd?:
    | ((
        usage: Usage,
        call: { readonly model: string | undefined; readonly region: Region | undefined },
      ) => number | undefined)
    | undefined;
}

/** Where a request stands when it has to wait. */
export interface QueuePlace {
  /** Lanes are served in turn. Each org has its own, which tells nothing of who it is. */
  readonly lane?: object | undefined;
  /** It goes only when no other request is waiting. */
  readonly isBackground?: boolean | undefined;
}

/** Times a request's waits inside this process, as for a free connection, so that they do not count against the provider. */
export interface QueueTimer extends QueuePlace {
  /**
   * Starts a wait, and returns the function that ends it. Waits may overlap. `isForStartUp` marks a wait for an
   * in-process model to open.
   */
  start(wait?: { readonly isForStartUp?: boolean }): () => void;
}

/** An adapter that calls `post`, or another provider, hands these on whole. */
export interface DecideOptions {
  /** Aborts when the caller gives up or the attempt runs out of time. */
  readonly signal?: AbortSignal | undefined;
  /** The caller's time limit. A client enforces it through `signal`, so an adapter needs no timer for it. */
  readonly timeoutMs?: number | undefined;
  readonly queue?: QueueTimer | undefined;
}

/** Anything that answers decision questions. */
export interface DecisionProvider<Id extends string = string, BooleanAnswers extends boolean = false> {
  readonly id: Id;
  /**
   * The first is the default. A trailing `*` matches any ending, and `*` alone admits every model that no other
   * provider of the same client lists.
   */
  readonly models: readonly string[];
  /** Where it sends calls, or whatever else sets its answers apart. Cached answers are not shared across sources. */
  readonly source?: string | undefined;
  readonly price: ProviderPrice;
  readonly abilities: ProviderAbilities<BooleanAnswers>;
  /** Makes one attempt, with no retry. It fails with a `DecisionError`; anything else counts as an outage. */
  decide(request: ProviderRequest, options: DecideOptions): Promise<ProviderReply>;
  /**
   * The message that `decide` would fail with because the provider is switched off, as for a missing key, or else
   * `undefined`. It does no I/O. Routing passes over such a provider without using up the call's one fallback.
   */
  whyDisabled?(call: { readonly region?: Region | undefined }): string | undefined;
}
