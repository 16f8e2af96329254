// Spans hold ids, names and counts. State, questions and error messages stay out of them.

import { DecisionError, type DecisionResponse } from '@decisions/protocol';
import { withoutUndefined } from '@decisions/protocol/internal';
import { totalInputTokens } from '../model/answer';
import type { Owner } from '../model/owner';
import type { CallRecord, Success } from '../model/record';
import type { Target } from '../model/route';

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
  decisionId: string,
  call: () => Promise<CallRecord>,
): Promise<CallRecord> {
  const attributes = { 'decisions.id': decisionId, 'decisions.org': org, 'decisions.agent': agent };
  return inSpan(tracer, { name: 'decision', kind: INTERNAL, attributes }, call, describeCall);
}

export function traceRequest(
  tracer: Tracer,
  target: Target,
  send: () => Promise<DecisionResponse>,
): Promise<DecisionResponse> {
  const { provider, model } = target;
  const attributes = { 'gen_ai.provider.name': provider.id, 'gen_ai.request.model': model, ...describeServer(target) };
  return inSpan(tracer, { name: `decision ${model ?? provider.id}`, kind: CLIENT, attributes }, send, describeResponse);
}

function inSpan<Result>(
  tracer: Tracer,
  { name, kind, attributes }: { name: string; kind: number; attributes: Attributes },
  work: () => Promise<Result>,
  describe: (result: Result) => Attributes,
): Promise<Result> {
  const options = { kind, attributes: withoutUndefined({ 'gen_ai.operation.name': 'decision', ...attributes }) };
  const traced = async (span: Span): Promise<Result> => {
    try {
      const result = await work();
      endSpan(span, describe(result));
      return result;
    } catch (error) {
      endSpan(span, describeError(error));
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

function endSpan(span: Span, attributes: Attributes): void {
  try {
    if (attributes['error.type']) span.setStatus({ code: ERROR });
    span.setAttributes(withoutUndefined(attributes));
    span.end();
  } catch {
    // The answer has been paid for.
  }
}

/** A provider with a host begins its `source` with the URL. One that has a second for a region puts it last. */
function describeServer({ source = '', region }: Target): Attributes {
  const urls = source.split(' ').filter((word) => /^https?:\/\//i.test(word) && URL.canParse(word));
  const url = urls.at(region ? -1 : 0);
  if (!url) return {};
  const { hostname, port, protocol } = new URL(url);
  return {
    'server.address': hostname.replace(/^\[|\]$/g, ''),
    'server.port': Number(port || (protocol === 'https:' ? 443 : 80)),
  };
}

function describeCall({ tags, outcome: { ending, rule, fallback, costUsd } }: CallRecord): Attributes {
  return {
    'decisions.name': tags.decisionName,
    'decisions.version': tags.decisionVersion,
    'decisions.rule': rule,
    'decisions.cost_usd': costUsd,
    'decisions.fallback.reason': fallback?.reason,
    ...(ending.kind === 'answered'
      ? describeSuccess(ending)
      : describeError(ending.kind === 'failed' ? ending.error : undefined)),
  };
}

function describeSuccess(success: Success): Attributes {
  return {
    'gen_ai.provider.name': success.provider,
    'gen_ai.response.model': success.model,
    'gen_ai.usage.input_tokens': success.inputTokens,
    'decisions.cached': success.cachedFrom !== undefined,
    'decisions.gate.verdict': success.gate?.verdict,
    'decisions.actions': success.actions,
    'decisions.refusals': Object.values(success.answers).filter(({ type }) => type === 'refused').length,
  };
}

function describeResponse({ id, model, usage }: DecisionResponse): Attributes {
  return {
    'gen_ai.response.id': id,
    'gen_ai.response.model': model,
    'gen_ai.usage.input_tokens': totalInputTokens(usage),
    'gen_ai.usage.output_tokens': usage.outputTokens,
  };
}

function describeError(error: unknown): Attributes {
  if (!(error instanceof DecisionError)) return { 'error.type': 'aborted' };
  return {
    'error.type': error.code,
    'decisions.error.reason': error.reason,
    'http.response.status_code': error.upstreamStatus,
  };
}
