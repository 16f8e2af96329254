import { type FieldPath, formatPath } from '@decisions/protocol/internal';
import type * as z from 'zod/mini';
import { estimateTokens, judgeOdds, judgeOutcomes, stemsOf, textOf } from './judge';
import { type Question, type Request, requestSchema } from './openai-request';
import type { Reply, Service } from './service';

const MODEL = 'gpt-6-luna';
const MAX_TOKENS = 920_000;

const CODE_BY_ISSUE: Partial<Record<z.core.$ZodIssue['code'], string>> = {
  unrecognized_keys: 'unknown_parameter',
  too_big: 'array_above_max_length',
  too_small: 'array_below_min_length',
  invalid_type: 'invalid_type',
};

export const openaiService: Service = {
  requestIdHeader: 'x-request-id',
  errors: {
    no_key: error(401, 'The request has no key.'),
    wrong_key: error(401, 'The key is not known.', { code: 'invalid_api_key' }),
    quota: error(429, 'The account has no credits.', { type: 'insufficient_quota', code: 'insufficient_quota' }),
    rate_limit: error(429, 'Too many requests.', { type: 'requests', code: 'rate_limit_exceeded' }),
    outage: error(503, 'The model is down.', { type: 'server_error', code: 'server_is_overloaded' }),
    bad_body: error(400, 'The body is not JSON.'),
  },
  answer(body, refusing) {
    const { data, error: invalid } = requestSchema.safeParse(body);
    return data ? (ruleError(data) ?? answerAll(data, refusing)) : schemaError(invalid.issues[0] as z.core.$ZodIssue);
  },
};

function error(
  status: number,
  message: string,
  fields: { type?: string; code?: string; path?: FieldPath } = {},
): Reply {
  const { type = 'invalid_request_error', code = null, path } = fields;
  const param = path?.length ? formatPath(path) : null;
  return { status, body: { error: { message: `Simulated: ${message}`, type, param, code } } };
}

function schemaError(issue: z.core.$ZodIssue): Reply {
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
  const code = CODE_BY_ISSUE[issue.code] ?? 'invalid_value';
  return error(400, `The request is not valid (${code}).`, { code, path });
}

function ruleError({ model, input, questions }: Request): Reply | undefined {
  if (model !== MODEL) return error(404, `There is no model ${model}.`, { code: 'model_not_found' });
  for (const [index, question] of questions.entries()) {
    if (question.name && questions.findIndex(({ name }) => name === question.name) < index) {
      return error(400, 'Two questions have one name.', { path: ['questions', index, 'name'] });
    }
    const values = question.type === 'choice' ? question.choices.map(({ value }) => value) : [];
    if (new Set(values).size < values.length) {
      return error(400, 'Two choices have one value.', { path: ['questions', index, 'choices'] });
    }
  }
  return estimateTokens(inputText(input)) > MAX_TOKENS ? error(400, 'The input has too many tokens.') : undefined;
}

function inputText(input: Request['input']): string {
  return textOf(input).replace(/data:image\/\S+/g, '');
}

function answerAll({ input, questions }: Request, refusing: boolean): Reply {
  const text = inputText(input);
  const stems = stemsOf(text);
  const answers = questions.map((question) => ({
    name: question.name ?? null,
    ...(refusing || question.instructions === '' ? { type: 'refusal' } : answerOne(stems, question)),
  }));
  const tokens = estimateTokens([text, questions]);
  const usage = {
    input_tokens: tokens,
    input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
    output_tokens: 0,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: tokens,
  };
  return { status: 200, body: { model: `${MODEL}-simulated`, answers, usage } };
}

function answerOne(state: ReadonlySet<string>, question: Question): object {
  const { type } = question;
  if (type === 'predicate') return { type, probability: judgeOdds(state, textOf(question.instructions)) };
  const outcomes = type === 'choice' ? question.choices : question.levels;
  const { top, mean, confidence, probabilities: shares } = judgeOutcomes(state, outcomes.map(textOf));
  if (type === 'choice') {
    const probabilities = question.choices.map(({ value }, index) => ({ value, probability: shares[index] }));
    return { type, choice: question.choices[top]?.value, probabilities, confidence };
  }
  const probabilities = question.levels.map(({ label }, value) => ({ value, label, probability: shares[value] }));
  return { type, score: mean, probabilities, confidence };
}
