/** Why a provider could not answer. Later versions may add reasons. */
export type FailureReason =
  | 'timeout'
  | 'network'
  /** A kept-alive connection died before any reply. */
  | 'stale_connection'
  | 'auth'
  /** The account with the provider is out of money or over a cap. */
  | 'quota'
  | 'rate_limited'
  /** A firewall or gateway declined this input; the provider itself is well. */
  | 'blocked'
  | 'provider_error'
  | 'malformed_reply'
  /** It was passed over, because it has been failing or asked for a pause. */
  | 'circuit_open'
  /** It had not answered yet when its hedge did. */
  | 'slow'
  | 'disabled';
