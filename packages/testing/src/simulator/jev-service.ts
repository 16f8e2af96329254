import * as z from 'zod/mini';
import { estimateTokens, judgeOdds, judgeOutcomes, stemsOf, textOf } from './judge';
import type { Reply, Service } from './service';

const VERSION_BY_MODEL: ReadonlyMap<string, string> = new Map([
  ['jev-latest', 'jev-1.14.0'],
  ['jev-preview', 'jev-1.14.0'],
  ['jev-1.14.0', 'jev-1.14.0'],
  ['jev-1.13.0', 'jev-1.13.0'],
]);
const MAX_OPTIONS = 255;
const MAX_LEVELS = 10;
const MAX_DEPTH = 64;
const MAX_TOKENS = 64_000;
const MAX_TOKENS_WITH_ONE_QUESTION = 32_000;

const content = z.union([z.string(), z.array(z.unknown()), z.looseObject({})]);
const instructions = z.nullish(content);
const questionSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('noul'),
    instructions,
    criteria: z.nullish(z.object({ true: z.nullish(content), false: z.nullish(content) })),
  }),
  z.object({ type: z.literal('choice'), instructions, criteria: z.record(z.string(), z.nullable(content)) }),
  z.object({ type: z.literal('score'), instructions, criteria: z.array(content).check(z.minLength(1)) }),
]);
const requestSchema = z.strictObject({
  model: z.string(),
  state: content,
  questions: z.record(z.string(), questionSchema),
});

type Request = z.infer<typeof requestSchema>;
type Question = z.infer<typeof questionSchema>;

export const jevService: Service = {
  requestIdHeader: 'x-typesafe-request-id',
  errors: {
    no_key: typedError(403, 'authentication_error', 'The request has no key.'),
    wrong_key: typedError(401, 'authentication_error', 'The key is not known.'),
    quota: typedError(402, 'billing_error', 'The account has no credits.'),
    rate_limit: typedError(429, 'rate_limit_error', 'Too many requests.'),
    outage: typedError(503, 'model_unavailable', 'The model is down.'),
    bad_body: typedError(400, 'api_usage_error', 'The body is not JSON.'),
  },
  answer: (body) => schemaError(body) ?? ruleError(body as Request) ?? answerAll(body as Request),
};

function typedError(status: number, type: string, message: string): Reply {
  return { status, body: { detail: { error_type: type, message: `Simulated: ${message}` } } };
}

function schemaError(body: unknown): Reply | undefined {
  if (!isReadable(body, MAX_DEPTH)) {
    return typedError(400, 'api_usage_error', 'The request has a lone surrogate, or is nested too deeply.');
  }
  const issue = requestSchema.safeParse(body).error?.issues[0];
  if (!issue) return undefined;
  if (issue.code === 'unrecognized_keys' || issue.path.at(-1) === 'type') {
    return typedError(400, 'api_usage_error', 'The request has an unknown field or question type.');
  }
  return violation(issue.path, 'missing or of the wrong type');
}

function violation(path: readonly PropertyKey[], problem: string): Reply {
  return {
    status: 422,
    body: { detail: [{ type: 'value_error', loc: ['body', ...path], msg: `Simulated: ${problem}` }] },
  };
}

function isReadable(value: unknown, depthLeft: number): boolean {
  if (typeof value === 'string') return value.isWellFormed();
  if (typeof value !== 'object' || value === null) return true;
  return (
    depthLeft > 0 && Object.entries(value).every(([key, each]) => key.isWellFormed() && isReadable(each, depthLeft - 1))
  );
}

function ruleError({ model, state, questions }: Request): Reply | undefined {
  const all = Object.values(questions);
  if (all.length === 0) return violation(['questions'], 'must not be empty');
  if (!VERSION_BY_MODEL.has(model)) return typedError(400, 'api_usage_error', `There is no model ${model}.`);
  const problem = all.map(questionProblem).find(Boolean);
  if (problem) return { status: 400, body: { detail: `Simulated: ${problem}` } };
  const stateTokens = estimateTokens(state);
  const tooLong =
    stateTokens + estimateTokens(all) > MAX_TOKENS ||
    all.some((question) => stateTokens + estimateTokens(question) > MAX_TOKENS_WITH_ONE_QUESTION);
  return tooLong ? { status: 400, body: { detail: { error_type: 'max_tokens_exceeded' } } } : undefined;
}

function questionProblem(question: Question): string | undefined {
  const count = Object.keys(question.criteria ?? {}).length;
  switch (question.type) {
    case 'noul':
      return (question.instructions ?? question.criteria?.true ?? question.criteria?.false ?? null) === null
        ? 'A noul question needs instructions or criteria.'
        : undefined;
    case 'choice':
      return count < 1 || count > MAX_OPTIONS ? `A choice takes 1 to ${MAX_OPTIONS} options.` : undefined;
    case 'score':
      return count > MAX_LEVELS ? `A score takes at most ${MAX_LEVELS} levels.` : undefined;
  }
}

function answerAll({ model, state, questions }: Request): Reply {
  const stems = stemsOf(textOf(state));
  const answers = Object.entries(questions).map(([id, question]) => [id, answerOne(stems, question)]);
  const body = {
    model: `${VERSION_BY_MODEL.get(model)}-simulated`,
    answers: Object.fromEntries(answers),
    usage: { input_tokens: estimateTokens([state, questions]), output_tokens: answers.length },
  };
  return { status: 200, body };
}

function answerOne(state: ReadonlySet<string>, question: Question): object {
  const { type } = question;
  if (type === 'noul')
    return { type, noul: judgeOdds(state, textOf([question.instructions, question.criteria?.true])) };
  const outcomes = Object.entries(question.criteria);
  const { top, mean, confidence, probabilities: shares } = judgeOutcomes(state, outcomes.map(textOf));
  const probabilities = Object.fromEntries(outcomes.map(([key], index) => [key, shares[index]]));
  return type === 'choice'
    ? { type, choice: outcomes[top]?.[0], confidence, probabilities }
    : { type, score: mean, confidence, legend: Object.fromEntries(outcomes), probabilities };
}
