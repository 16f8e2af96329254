import { collectDeclared, declaredName, expectRecord, malformed } from '@decisions/http';
import type { ProviderQuestion, ProviderRequest } from '@decisions/protocol';

type Wire = Record<string, unknown>;

export function decode(body: Wire, request: ProviderRequest): Wire {
  const ids = Object.keys(request.questions);
  // Answers come in the order of the questions, which identifies one that has no name.
  const answers = expectRecords(body.answers, 'answers').map(
    (answer, position) => [answer.name ?? ids[position], answer] as const,
  );
  return {
    model: body.model ?? undefined,
    answers: collectDeclared(answers, request.questions, (answer, question) => ({
      value: decodeValue(answer, question),
      providerConfidence: answer.confidence,
    })),
    usage: decodeUsage(expectRecord(body.usage ?? {}, 'usage')),
  };
}

function decodeValue(answer: Wire, question: ProviderQuestion): Wire {
  if (answer.type === 'refusal') return { type: 'refused' };
  if (question.type === 'odds' && answer.type === 'predicate') return { type: 'odds', odds: answer.probability };
  const reported =
    answer.probabilities === undefined
      ? undefined
      : expectRecords(answer.probabilities, 'probabilities').map((entry) => [entry.value, entry.probability] as const);
  if (question.type === 'choice' && answer.type === 'choice') {
    return {
      type: 'choice',
      choice: declaredName(answer.choice, question.options) ?? answer.choice,
      probabilities: reported && collectDeclared(reported, question.options),
    };
  }
  if (question.type === 'score' && answer.type === 'score') {
    const byPosition = new Map(reported);
    return { type: 'score', score: answer.score, probabilities: reported?.map((_, level) => byPosition.get(level)) };
  }
  throw malformed(`a question of kind ${question.type} has an answer of another kind`);
}

function decodeUsage(usage: Wire): Wire {
  const input = expectRecord(usage.input_tokens_details ?? {}, 'usage');
  const output = expectRecord(usage.output_tokens_details ?? {}, 'usage');
  const total = usage.input_tokens ?? undefined;
  const cacheReadTokens = input.cached_tokens ?? undefined;
  const cacheWriteTokens = input.cache_write_tokens ?? undefined;
  return {
    // On the wire, the total includes what was read from and written to the cache.
    inputTokens: typeof total === 'number' ? total - orZero(cacheReadTokens) - orZero(cacheWriteTokens) : total,
    cacheReadTokens,
    cacheWriteTokens,
    outputTokens: usage.output_tokens ?? undefined,
    reasoningTokens: output.reasoning_tokens ?? undefined,
  };
}

function orZero(count: unknown): number {
  return typeof count === 'number' ? count : 0;
}

function expectRecords(value: unknown, what: string): Wire[] {
  if (!Array.isArray(value)) throw malformed(`${what} is not a list`);
  return value.map((entry) => expectRecord(entry, `an entry of ${what}`));
}
