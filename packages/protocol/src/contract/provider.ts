import type { QuestionKind } from './question';
import type { ProviderRequest, Region } from './request';
import type { ProviderReply, Usage } from './response';

/** How much a provider takes in one request. Absent: as much as the client allows. */
export interface ProviderLimits {
  readonly maxQuestions?: number;
  /** The most options that a choice may have. */
  readonly maxOptions?: number;
  /** For a host that cuts a longer state without saying so. It is compared with an estimate that errs high. */
  readonly maxStateTokens?: number;
  /** MIME types, such as `image/png`. */
  readonly imageTypes?: readonly string[];
  readonly maxImages?: number;
  /** Of all the images together, before base64. */
  readonly maxImageBytes?: number;
  /** Of each image. */
  readonly maxImagePixels?: number;
  /** The longer side of each image, in pixels. */
  readonly maxImageSide?: number;
  /** Of each image, in tiles of 32×32 pixels, with each side rounded to the nearest tile. */
  readonly maxImageTiles?: number;
}

/** What a provider can do, as data, so that an impossible call fails before any I/O. Absent means no. */
export interface ProviderAbilities<BooleanAnswers extends boolean = boolean> extends ProviderLimits {
  readonly questions: readonly QuestionKind[];
  readonly images?: boolean;
  /** Regions that it can keep a request within. */
  readonly regions?: readonly Region[];
  readonly zeroRetention?: boolean;
  /** Its answers are too weak to approve anything. A gate allows on them only under cut-offs calibrated for it. */
  readonly weakAnswers?: boolean;
  /** Its models read only the members of a state that a question names in backticks, so other members make no new example. */
  readonly readsNamedPart?: boolean;
  /** It may answer a yes-or-no question with a bare `boolean` in place of odds. */
  readonly booleanAnswers?: BooleanAnswers;
  /** Where models differ in the input that they take: one model's abilities. The rest are then the default model's. */
  forModel?(model: string): ProviderAbilities<BooleanAnswers>;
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
