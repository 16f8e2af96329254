/** The errors that the server raises on a service's behalf. */
type ErrorKind = 'no_key' | 'wrong_key' | 'quota' | 'rate_limit' | 'outage' | 'bad_body';

export interface Reply {
  readonly status: number;
  readonly body: unknown;
}

/** One simulated wire format. */
export interface Service {
  readonly requestIdHeader: string;
  /** `refusing` asks for a refusal of every question, where the format has one. */
  answer(body: unknown, refusing: boolean): Reply;
  readonly errors: Readonly<Record<ErrorKind, Reply>>;
}
