import { ok } from 'node:assert';
import { inspect } from 'node:util';
import {
  DecisionError,
  type DecisionProvider,
  type DecisionQuestion,
  type DecisionRequest,
  type DecisionResponse,
  matchResponse,
  parseRequest,
  type QuestionKind,
} from '@decisions/protocol';
import {
  checkOptionNames,
  type FieldPath,
  formatPath,
  isRecord,
  parseInput,
  providerSchema,
  runChecks,
  withDeadline,
} from '@decisions/protocol/internal';

type AnyProvider = DecisionProvider<string, boolean>;

export interface CheckProviderOptions {
  /** The same adapter, pointed at a server that answers with HTTP 500. Without it, failures are not checked. */
  readonly failing?: AnyProvider | undefined;
  /** The key that `failing` was given, which its errors must not show. */
  readonly apiKey?: string | undefined;
  /** For each call. Default: 15,000, the most that a client allows. */
  readonly timeoutMs?: number | undefined;
}

const STATE = 'The parcel with reference ZX-4471-QP arrived a week late, and the lamp inside was broken.';
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYAAAAAYAAjCB0C8AAAAASUVORK5CYII=';
const AWKWARD_NAMES: readonly string[] = ['__proto__', 'constructor', 'größe "XL"', '2'];

const PLAIN: Readonly<Record<QuestionKind, DecisionQuestion>> = {
  odds: { type: 'odds', instructions: 'Was something damaged?' },
  choice: { type: 'choice', instructions: 'What is it about?', options: { delivery: 'Parcels', payment: 'Money' } },
  score: { type: 'score', instructions: 'How serious is it?', levels: ['minor', 'moderate', 'severe'] },
};

const AWKWARD: Readonly<Record<QuestionKind, DecisionQuestion>> = {
  odds: { type: 'odds', instructions: 'Was it late?', criteria: { yes: 'After the promised day', no: 'On time' } },
  choice: {
    type: 'choice',
    instructions: 'Which fits best?',
    options: Object.fromEntries(AWKWARD_NAMES.map((label, at) => [label, at === 0 ? 'Parcels' : null])),
  },
  score: {
    type: 'score',
    instructions: 'How serious is it?',
    levels: AWKWARD_NAMES.map((label, at) => ({ label, description: `Grade ${at}` })),
  },
};

/**
 * Checks that a provider keeps the protocol, in up to about 15 calls to it. It judges the form of answers, not their wisdom.
 * Returns the names of the checks, or throws with every one that failed.
 */
export async function checkProvider(provider: AnyProvider, options: CheckProviderOptions = {}): Promise<string[]> {
  checkOptionNames('checkProvider()', options, ['failing', 'apiKey', 'timeoutMs']);
  parseInput(providerSchema, provider, ['provider']);
  const { id, abilities, price } = provider;
  const { failing, apiKey, timeoutMs = 15_000 } = options;
  if (failing) parseInput(providerSchema, failing, ['options', 'failing']);
  const [firstKind] = abilities.questions;
  ok(firstKind, `${id} declares no kind of question.`);
  const basic: DecisionRequest = { state: STATE, questions: { first: PLAIN[firstKind] } };
  const everyKind = (examples: typeof PLAIN): DecisionRequest['questions'] =>
    Object.fromEntries(abilities.questions.map((kind) => [kind, examples[kind]]));

  const call = (subject: AnyProvider, request: DecisionRequest, signal?: AbortSignal): Promise<unknown> =>
    withDeadline({ provider: id, timeoutMs }, (limit) =>
      subject.decide(parseRequest(request), { signal: signal ?? limit.signal }),
    );

  const ask = async (fields: Partial<DecisionRequest>): Promise<DecisionResponse> => {
    const request = { ...basic, ...fields };
    const reply = await call(provider, request);
    const response = matchResponse(request, reply);
    const [stray] = [...dropped(reply, response, ['answers']), ...dropped(reply, response, ['usage'])];
    ok(!stray, `${formatPath(stray ?? [])} is not in the protocol, and would be dropped. Is it misnamed or misplaced?`);
    const types = Object.values(response.answers).map(({ value }) => value.type);
    ok(!types.includes('refused'), 'It refused a harmless question.');
    ok(
      abilities.booleanAnswers || !types.includes('boolean'),
      'It gave a bare yes or no without declaring booleanAnswers.',
    );
    return response;
  };

  const checks: Record<string, () => Promise<unknown>> = {};
  for (const kind of abilities.questions)
    checks[`answers ${kind} questions`] = () => ask({ questions: { first: PLAIN[kind] } });
  checks['answers several questions, under any ids'] = () => {
    const questions = Object.fromEntries(AWKWARD_NAMES.map((name) => [name, PLAIN[firstKind]]));
    return ask({ questions: { ...everyKind(PLAIN), ...questions } });
  };
  checks['takes any labels, descriptions and criteria'] = () => ask({ questions: everyKind(AWKWARD) });
  checks['takes structured state'] = () => ask({ state: { message: STATE, order: { items: [1, 2], paid: true } } });
  checks['keeps calls that overlap apart'] = () =>
    Promise.all(['one', 'two', 'three'].map((name) => ask({ questions: { [name]: PLAIN[firstKind] } })));
  if (abilities.images) checks['takes images'] = () => ask({ images: [{ data: PIXEL, mimeType: 'image/png' }] });
  for (const region of abilities.regions ?? []) checks[`answers in the region ${region}`] = () => ask({ region });
  checks['stops when its signal has aborted'] = async () => {
    const error = await failureOf(
      call(provider, basic, AbortSignal.abort()),
      'It answered. Pass the signal on to your request.',
    );
    ok(Object(error).code !== 'decision_timeout', 'It never ended.');
  };
  if (price.costUsd) {
    checks['estimates a cost or leaves it unknown'] = async () => {
      const { usage, model } = await ask({});
      for (const usd of [usage, {}].map((counts) => price.costUsd?.(counts, { model, region: undefined }))) {
        ok(
          usd === undefined || (Number.isFinite(usd) && usd >= 0),
          `costUsd gave ${usd}. Return undefined for unknown.`,
        );
      }
    };
  }
  if (failing) {
    checks['fails when its server does, showing no key or state'] = async () => {
      const error = await failureOf(call(failing, basic), 'It answered anyway. Throw, and never make an answer up.');
      const code = error instanceof DecisionError ? error.code : 'decision_unavailable';
      ok(code === 'decision_unavailable', `It failed with ${code}. An outage must be decision_unavailable, at once.`);
      // A client passes a DecisionError on as it is, and keeps only the redacted message of any other.
      const shown = error instanceof DecisionError ? inspect(error, { depth: null }) : String(Object(error).message);
      ok(!apiKey || !shown.includes(apiKey), 'Its error shows the key. Pass outside text through redact().');
      ok(!shown.includes('ZX-4471-QP'), 'Its error shows the state. Pass outside text through redact().');
    };
  }
  return runChecks(id, checks);
}

/** The fields under `path` that a reply has and its checked copy lacks. */
function dropped(reply: unknown, checked: unknown, path: FieldPath): FieldPath[] {
  const [given, kept] = [reply, checked].map((root) => path.reduce((value, key) => Object(value)[key], root));
  if (given === undefined) return [];
  if (kept === undefined) return [path];
  return isRecord(given) ? Object.keys(given).flatMap((key) => dropped(reply, checked, [...path, key])) : [];
}

function failureOf(call: Promise<unknown>, ifAnswered: string): Promise<unknown> {
  return call.then(
    () => Promise.reject(new Error(ifAnswered)),
    (error: unknown) => error,
  );
}
