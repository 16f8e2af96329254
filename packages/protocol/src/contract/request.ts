import type { Content } from './content';
import type { ProviderQuestions } from './question';

export type Region = 'eu';

export interface DecisionImage {
  /** Base64, with no `data:` prefix and no line breaks. */
  readonly data: string;
  /** `image/png`, `image/jpeg`, `image/webp` or `image/gif`. */
  readonly mimeType: string;
}

/** What one provider is asked in one attempt. */
export interface ProviderRequest {
  /** What the questions are about. */
  readonly state: Content;
  /** By id. Ids are for matching answers and carry no meaning for the model. */
  readonly questions: ProviderQuestions;
  readonly images?: readonly DecisionImage[] | undefined;
  /** Absent: the provider's default model. */
  readonly model?: string | undefined;
  /** Where the request must be processed. Absent: anywhere. */
  readonly region?: Region | undefined;
}
