import {
  type DecideOptions,
  DecisionError,
  type DecisionErrorCode,
  type DecisionResponse,
  type FailureReason,
  matchResponse,
  type ProviderReply,
  type ProviderRequest,
} from '@decisions/protocol';
import { addContext, addressRequest, usageIn } from '@decisions/protocol/internal';
import { foreignText } from '../model/faults';
import type { AnyProvider } from '../model/providers';
import type { Target } from '../model/route';

/** The codes that another provider could do better on, each with the reason that it implies. */
const REASON_BY_CODE: Partial<Record<DecisionErrorCode, FailureReason>> = {
  decision_timeout: 'timeout',
  decision_unavailable: 'provider_error',
  // The provider's own account, not the caller's credits.
  decision_insufficient_credits: 'quota',
};

/** The provider turned out to be switched off, so it was not really asked. */
export class ProviderOff extends DecisionError {
  constructor(provider: string, message: string) {
    super('decision_disabled', message, { provider, reason: 'disabled' });
  }
}

/** Asks one provider. It fails only with a `DecisionError`, which has a `reason` exactly when a fallback could help. */
export async function askProvider(
  target: Target,
  input: ProviderRequest,
  options: DecideOptions,
): Promise<DecisionResponse> {
  const { provider } = target;
  const request = addressRequest(input, target);
  let reply: ProviderReply;
  try {
    reply = await provider.decide(request, options);
  } catch (error) {
    const isStale = error instanceof DecisionError && error.reason === 'stale_connection';
    if (!isStale || options.signal?.aborted) throw providerFailure(error, provider, request);
    // Servers close idle connections, and that should cost no call.
    reply = await provider.decide(request, options).catch((again: unknown) => {
      throw providerFailure(again, provider, request);
    });
  }
  return check(reply, provider, request);
}

function check(reply: unknown, provider: AnyProvider, request: ProviderRequest): DecisionResponse {
  try {
    const response = matchResponse(request, reply);
    if (provider.abilities.booleanAnswers) return response;
    if (Object.values(response.answers).every(({ value }) => value.type !== 'boolean')) return response;
    throw new Error('It gave a bare yes or no without declaring booleanAnswers.');
  } catch (error) {
    const problem = error instanceof DecisionError ? error.message : foreignText(error, [request.state]);
    const details = { provider: provider.id, reason: 'malformed_reply', usage: usageIn(reply) } as const;
    throw new DecisionError('decision_unavailable', `${provider.id} failed. ${problem}`, details);
  }
}

/** The original is never kept as `cause`: an HTTP client's error often holds the whole request, key included. */
function providerFailure(error: unknown, { id }: AnyProvider, request: ProviderRequest): DecisionError {
  if (!(error instanceof DecisionError)) {
    const message = `${id} failed. ${foreignText(error, [request.state])}`;
    return new DecisionError('decision_unavailable', message, { provider: id, reason: 'provider_error' });
  }
  if (error.code === 'decision_disabled') return new ProviderOff(id, error.message);
  const implied = REASON_BY_CODE[error.code];
  return addContext(error, { provider: id, reason: implied && (error.reason ?? implied) });
}
