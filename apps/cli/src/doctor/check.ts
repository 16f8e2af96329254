export interface Check {
  /** `store`, a provider, or a provider and a kind of question. */
  readonly name: string;
  readonly status: 'ok' | 'failed' | 'skipped';
  readonly detail: string;
  /** Absent if there is nothing to do, or `detail` says what. */
  readonly remedy?: string | undefined;
  /** Present if the simulator answered. */
  readonly simulated?: true | undefined;
}
