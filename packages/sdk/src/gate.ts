import { DecisionError } from '@decisions/protocol';
import { parseInput } from '@decisions/protocol/internal';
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

/** The cut-offs are odds for a yes-or-no question, and positions along the levels for a rating. */
export interface GateOptions<Question extends GateQuestion = GateQuestion, Id extends string = string>
  extends DecisionSettings<Id> {
  /** Worded so that yes, or a high rating, means "stop". */
  readonly question: Question;
  readonly allowBelow: number;
  readonly denyAbove: number;
  /** The `decisionName` of its log rows. Default: `gate`. */
  readonly name?: string | undefined;
}

export interface GateResult<Answer = DecisionAnswer<GateQuestion, true>> {
  readonly verdict: 'allow' | 'ask' | 'deny';
  /** Absent when the call failed. */
  readonly answer?: Answer;
  /** Why there is no answer. */
  readonly error?: DecisionError;
  /** The id of the call's log row. */
  readonly decisionId: string | undefined;
}

/** Judges one tool call or message. It throws only the reason of the caller's own `signal`. */
export type Gate<Answer = DecisionAnswer<GateQuestion, true>> = (
  state: DecisionState,
  options?: Pick<RunOptions, 'signal' | 'images'>,
) => Promise<GateResult<Answer>>;

/** A check for an agent's tool calls and messages. Whatever goes wrong gives `ask`, and never `allow`. */
export function createGate<const Question extends GateQuestion, Id extends string, Booleans extends boolean>(
  client: DecisionClient<Id, Booleans>,
  options: GateOptions<Question, NoInfer<Id>>,
): Gate<DecisionAnswer<Question, Booleans>> {
  const { question, allowBelow, denyAbove, name = 'gate', ...settings } = options;
  const decision = defineDecision({ ...settings, name, questions: { answer: question as GateQuestion } });
  checkCutOffs(options);

  const verdictOn = (answer: DecisionAnswer<GateQuestion, true>): GateResult['verdict'] => {
    if (answer.type === 'refused' || answer.type === 'boolean') return 'ask';
    const risk = answer.type === 'odds' ? answer.odds : answer.score;
    if (risk > denyAbove) return 'deny';
    return risk < allowBelow && !answer.uncertain ? 'allow' : 'ask';
  };

  return async (state, call) => {
    try {
      const { answers, decisionId } = await client.run(decision, state, call);
      return { verdict: verdictOn(answers.answer), answer: answers.answer as never, decisionId };
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      return { verdict: 'ask', error, decisionId: error.decisionId };
    }
  };
}

function checkCutOffs({ question, allowBelow, denyAbove }: GateOptions): void {
  parseInput(z.enum(['odds', 'score']), question.type, ['options', 'question', 'type']);
  const highest = question.type === 'odds' ? 1 : question.levels.length - 1;
  parseInput(z.number().check(z.gte(0), z.lte(highest)), allowBelow, ['options', 'allowBelow']);
  parseInput(z.number().check(z.gte(allowBelow), z.lte(highest)), denyAbove, ['options', 'denyAbove']);
}
