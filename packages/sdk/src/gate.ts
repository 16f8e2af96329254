import { DecisionError, type ProviderQuestion } from '@decisions/protocol';
import { checkOptionNames, parseInput } from '@decisions/protocol/internal';
import {
  type DecisionAnswer,
  type DecisionClient,
  type DecisionSettings,
  type DecisionState,
  defineDecision,
  type OddsQuestion,
  type RunOptions,
  type ScoreQuestion,
} from '@decisions/router';
import * as z from 'zod/mini';

type GateQuestion = OddsQuestion | ScoreQuestion;
type PickOne = { readonly type: 'choice' };

/** The cut-offs are odds, or for a rating positions along its levels. An answer exactly on one gives `ask`. */
export interface GateOptions<Question extends ProviderQuestion = GateQuestion, Id extends string = string>
  extends DecisionSettings<Id> {
  /** Worded so that yes, or a high rating, means "stop". */
  readonly question: Question;
  readonly allowBelow: number;
  readonly denyAbove: number;
  /** The `decisionName` of its log rows. Default: `gate`. */
  readonly name?: string | undefined;
}

/** `decisionId` is the id of the call's log row. A call that failed has an `error` in place of an `answer`. */
export type GateResult<Answer = DecisionAnswer<GateQuestion, true>> = { readonly decisionId: string | undefined } & (
  | { readonly verdict: 'allow' | 'ask' | 'deny'; readonly answer: Answer; readonly error?: undefined }
  | { readonly verdict: 'ask'; readonly answer?: undefined; readonly error: DecisionError }
);

/** Judges one tool call or message. It throws only the reason of the caller's own `signal`. */
export type Gate<Answer = DecisionAnswer<GateQuestion, true>> = (
  state: DecisionState,
  options?: Pick<RunOptions, 'signal' | 'images'>,
) => Promise<GateResult<Answer>>;

/** A check for an agent's tool calls and messages. Whatever goes wrong gives `ask`, and never `allow`. */
export function createGate<const Question extends ProviderQuestion, Id extends string, Booleans extends boolean>(
  client: DecisionClient<Id, Booleans>,
  // A parsed question can be of any kind, so only one that is known to be a choice fails to compile.
  options: GateOptions<Question, NoInfer<Id>> & ([Question] extends [PickOne] ? never : unknown),
): Gate<DecisionAnswer<Exclude<Question, PickOne>, Booleans>>;
/** The same, for a question in plain text. */
export function createGate<const Question extends GateQuestion, Id extends string, Booleans extends boolean>(
  client: DecisionClient<Id, Booleans>,
  options: GateOptions<Question, NoInfer<Id>>,
): Gate<DecisionAnswer<Question, Booleans>>;
export function createGate(client: DecisionClient<string, boolean>, options: GateOptions): Gate {
  if (typeof client?.run !== 'function') {
    throw new DecisionError(
      'decision_invalid',
      'createGate() takes a client, such as Decisions, and then its options.',
    );
  }
  const { question, allowBelow, denyAbove, name = 'gate', ...settings } = options;
  const decision = defineDecision({ ...settings, name, questions: { answer: question } });
  checkCutOffs(options);

  const verdictOn = (answer: DecisionAnswer<GateQuestion, true>): GateResult['verdict'] => {
    if (answer.type === 'refused' || answer.type === 'boolean') return 'ask';
    const risk = answer.type === 'odds' ? answer.odds : answer.score;
    if (risk > denyAbove) return 'deny';
    return risk < allowBelow && !answer.uncertain ? 'allow' : 'ask';
  };

  return async (state, callOptions = {}) => {
    try {
      checkOptionNames('A gate', callOptions, ['signal', 'images']);
      const { answers, decisionId } = await client.run(decision, state, callOptions);
      return { verdict: verdictOn(answers.answer), answer: answers.answer, decisionId };
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      return { verdict: 'ask', error, decisionId: error.decisionId };
    }
  };
}

function checkCutOffs({ question, allowBelow, denyAbove, minConfidence }: GateOptions): void {
  if (question.type === 'odds' && minConfidence !== undefined) {
    throw new DecisionError('decision_invalid', 'options.minConfidence applies only to a rating. Lower allowBelow.');
  }
  parseInput(z.enum(['odds', 'score']), question.type, ['options', 'question', 'type']);
  const highest = question.type === 'odds' ? 1 : question.levels.length - 1;
  parseInput(z.number().check(z.gte(0), z.lte(highest)), allowBelow, ['options', 'allowBelow']);
  parseInput(z.number().check(z.gte(allowBelow), z.lte(highest)), denyAbove, ['options', 'denyAbove']);
}
