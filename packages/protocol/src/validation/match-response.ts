import { DecisionError } from '../contract/error';
import type { ChoiceQuestion, ProviderQuestion, ScoreQuestion } from '../contract/question';
import type { ProviderRequest } from '../contract/request';
import type { DecisionResponse, DecisionValue } from '../contract/response';
import { type FieldPath, formatPath } from '../plumbing/field-path';
import { parseOrThrow } from '../plumbing/schema-parts';
import { responseSchema } from './response-schema';

type Questions = ProviderRequest['questions'];
type ValueOf<Kind> = Extract<DecisionValue, { type: Kind }>;

// Providers round to two decimals, so each probability can be off by this much.
const ROUNDING = 0.005;
// Jev has been seen to choose an option just under the most probable one.
const CHOICE_SLACK = 0.02;
// A sum of floats can land a hair past a bound that it meets on paper.
const FLOAT_NOISE = 1e-9;

// Responses are frozen, so one that matched these questions once still does, also for another copy of this code. Change
// the number when a check changes.
const MATCHED = Symbol.for('decisions.matched.1');

/**
 * Checks that a reply answers exactly the questions asked, with numbers that are in range and agree with each other
 * up to two-decimal rounding. It changes no number. A mismatch throws `decision_unavailable`.
 */
export function matchResponse(request: Pick<ProviderRequest, 'questions'>, reply: unknown): DecisionResponse {
  const { questions } = request;
  const earlier = Object(reply)[MATCHED];
  if (earlier?.questions === questions && earlier.response === reply) return earlier.response;

  const response = parseOrThrow(responseSchema, reply, (path, problem) => mismatch(ownPart(path, questions), problem));
  const ids = Object.keys(questions);
  for (const id of ids) {
    const answer = Object.hasOwn(response.answers, id) ? response.answers[id] : undefined;
    const problem = answer ? findProblem(questions[id] as ProviderQuestion, answer.value) : 'is missing';
    if (problem) throw mismatch(['answers', id], problem);
  }
  if (Object.keys(response.answers).length > ids.length) {
    throw mismatch(['answers'], 'has an answer to a question that was not asked');
  }
  return Object.freeze(Object.defineProperty(response, MATCHED, { value: { questions, response } }));
}

function mismatch(path: FieldPath, problem: string): DecisionError {
  const message = `The reply is malformed: ${formatPath(path) || 'it'} ${problem}.`;
  return new DecisionError('decision_unavailable', message, { reason: 'malformed_reply' });
}

/** Cuts a path before any name that the provider made up, which could echo a key or the state. */
function ownPart(path: FieldPath, questions: Questions): FieldPath {
  const [, id] = path;
  return path[0] === 'answers' && !Object.hasOwn(questions, String(id)) ? ['answers'] : path.slice(0, 4);
}

function findProblem(question: ProviderQuestion, value: DecisionValue): string | undefined {
  if (value.type === 'refused') return undefined;
  if (question.type === 'odds' && (value.type === 'odds' || value.type === 'boolean')) return undefined;
  if (question.type === 'choice' && value.type === 'choice') return choiceProblem(question, value);
  if (question.type === 'score' && value.type === 'score') return scoreProblem(question, value);
  return `is of kind ${value.type}, but the question is of kind ${question.type}`;
}

function choiceProblem({ options }: ChoiceQuestion, { choice, probabilities }: ValueOf<'choice'>): string | undefined {
  if (!Object.hasOwn(options, choice)) return 'chooses an option that was not declared';
  if (!probabilities) return undefined;
  const labels = Object.keys(options);
  const values = Object.values(probabilities);
  if (values.length !== labels.length || !labels.every((label) => Object.hasOwn(probabilities, label))) {
    return 'must give one probability for each declared option';
  }
  const top = values.reduce((highest, value) => Math.max(highest, value), 0);
  if (top - (probabilities[choice] as number) > CHOICE_SLACK + FLOAT_NOISE) {
    return 'chooses an option that is not the most probable';
  }
  return sumProblem(values);
}

function scoreProblem({ levels }: ScoreQuestion, { score, probabilities }: ValueOf<'score'>): string | undefined {
  const count = levels.length;
  if (score > count - 1 + FLOAT_NOISE) return `has a score past the last of ${count} levels`;
  if (!probabilities) return undefined;
  if (probabilities.length !== count) return 'must give one probability for each level';
  const mean = probabilities.reduce((total, probability, level) => total + probability * level, 0);
  const slack = 0.01 + (ROUNDING * count * (count - 1)) / 2;
  const agrees = Math.abs(mean - score) <= slack + FLOAT_NOISE;
  return (
    sumProblem(probabilities) ??
    (agrees ? undefined : `has a score that contradicts its probabilities, whose mean is ${mean.toFixed(2)}`)
  );
}

function sumProblem(probabilities: readonly number[]): string | undefined {
  const sum = probabilities.reduce((total, probability) => total + probability, 0);
  // The allowance grows with the count, but is capped so that a long list of zeros still fails.
  const slack = Math.min(0.1, Math.max(0.02, ROUNDING * probabilities.length));
  return Math.abs(sum - 1) > slack + FLOAT_NOISE ? `has probabilities that sum to ${sum.toFixed(2)}` : undefined;
}
