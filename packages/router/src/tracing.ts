// Spans hold ids, names and counts. State, questions and error messages stay out of them.
import { DecisionError, type DecisionResponse } from '@decisions/protocol';
import { untilAborted } from '@decisions/protocol/internal';
import { known } from './known';
import { totalInputTokens } from './present';
import type { AnyResult } from './result';
import type { Target } from './route';
import type { Owner } from './store/port';
import type { Trail } from './trail';

// OpenTelemetry's SpanKind and SpanStatusCode.
const INTERNAL = 0;
const CLIENT = 2;
const ERROR = 2;

type Attributes = Record<string, string | number | boolean | undefined>;

interface Span {
  setAttributes(attributes: Attributes): unknown;
  setStatus(status: { code: number }): unknown;
  end(): void;
}

/** The part of OpenTelemetry's tracer that is used, typed by shape so that nothing has to be installed. */
export interface Tracer {
  startActiveSpan<Work extends (span: Span) => unknown>(
    name: string,
    options: { kind: number; attributes: Attributes },
    work: Work,
  ): ReturnType<Work>;
}

export function traceCall(
  tracer: Tracer,
  { org, agent }: Owner,
  trail: Trail,
  call: () => Promise<AnyResult>,
): Promise<AnyResult> {
  const attributes = { 'decisions.id': trail.decisionId, 'decisions.org': org, 'decisions.agent': agent };
  return inSpan(tracer, { name: 'decision', kind: INTERNAL, attributes }, call, (result) => ({
    'decisions.name': trail.decisionName,
    'decisions.version': trail.decisionVersion,
    'decisions.rule': result?.rule ?? (trail.fallback ? 'fallback' : trail.rule),
    'decisions.fallback.reason': (result ?? trail).fallback?.reason,
    ...(result && {
      'gen_ai.provider.name': result.provider,
      'gen_ai.response.model': result.model,
      'gen_ai.usage.input_tokens': result.usage.inputTokens,
      'decisions.cached': result.cached,
      'decisions.actions': result.actions,
      'decisions.cost_usd': result.costUsd,
      'decisions.refusals': Object.values(result.answers).filter(({ type }) => type === 'refused').length,
    }),
  }));
}

export function traceAttempt(
  tracer: Tracer,
  { provider, model }: Target,
  signal: AbortSignal,
  attempt: () => Promise<DecisionResponse>,
): Promise<DecisionResponse> {
  const attributes = { 'gen_ai.provider.name': provider.id, 'gen_ai.request.model': model };
  // The span must end on time even if the provider ignores its signal.
  const bounded = (): Promise<DecisionResponse> => untilAborted(attempt(), signal);
  return inSpan(
    tracer,
    { name: `decision ${model ?? provider.id}`, kind: CLIENT, attributes },
    bounded,
    (response) => ({
      'gen_ai.response.id': response?.id,
      'gen_ai.response.model': response?.model,
      'gen_ai.usage.input_tokens': response && totalInputTokens(response.usage),
      'gen_ai.usage.output_tokens': response?.usage.outputTokens,
    }),
  );
}

function inSpan<Result>(
  tracer: Tracer,
  { name, kind, attributes }: { name: string; kind: number; attributes: Attributes },
  work: () => Promise<Result>,
  describe: (result?: Result) => Attributes,
): Promise<Result> {
  const options = { kind, attributes: known({ 'gen_ai.operation.name': 'decision', ...attributes }) };
  const traced = async (span: Span): Promise<Result> => {
    try {
      const result = await work();
      end(span, describe(result));
      return result;
    } catch (error) {
      span.setStatus({ code: ERROR });
      end(span, { ...describe(), ...describeFailure(error) });
      throw error;
    }
  };
  try {
    return tracer.startActiveSpan(name, options, traced);
  } catch {
    // A span processor that throws must not cost the caller an answer, here or at the end.
    return work();
  }
}

function end(span: Span, attributes: Attributes): void {
  try {
    span.setAttributes(known(attributes));
    span.end();
  } catch {
    // The answer has been paid for.
  }
}

function describeFailure(error: unknown): Attributes {
  if (!(error instanceof DecisionError)) return { 'error.type': 'aborted' };
  return {
    'error.type': error.code,
    'decisions.error.reason': error.reason,
    'http.response.status_code': error.upstreamStatus,
  };
}
