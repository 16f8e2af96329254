import { DecisionError } from '@decisions/protocol';
import { withDeadline } from '@decisions/protocol/internal';
import { attempt } from './attempt';
import { validate } from './call';
import { newDecisionId } from './decision-id';
import { withFallback } from './fall-back';
import { known, present, totalInputTokens } from './present';
import type { AnyResult } from './result';
import { route } from './route';
import type { Scope } from './scope';

/** The path of every call. */
export async function decide({ providers, policy }: Scope, input: unknown): Promise<AnyResult> {
  const startedMs = performance.now();
  const decisionId = newDecisionId(Date.now());
  try {
    const call = validate(input, policy);
    const { request, timeoutMs, signal } = call;
    const plan = route(call, providers, policy);
    const { target, response, fallback } = await withFallback(plan, signal, (next) =>
      withDeadline({ provider: next.provider.id, timeoutMs, signal }, (stop) => attempt(next, request, stop)),
    );
    return known({
      answers: present(call, response),
      provider: target.provider.id,
      model: response.model,
      rule: fallback ? 'fallback' : plan.rule,
      fallback,
      usage: known({ inputTokens: totalInputTokens(response.usage) }),
      actions: target.provider.price.actions,
      durationMs: performance.now() - startedMs,
      cached: false,
      decisionId,
      requestId: response.id,
    });
  } catch (error) {
    if (error === Object(input).signal?.reason) throw error;
    throw error instanceof DecisionError
      ? new DecisionError(error.code, error.message, { ...error, decisionId })
      : error;
  }
}
