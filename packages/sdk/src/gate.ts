import { DecisionError, type ProviderQuestion } from '@decisions/protocol';
import { checkOptionNames, closedObject, nameSchema, parseInput } from '@decisions/protocol/internal';
import {
  type DecisionAnswer,
  type DecisionClient,
  type DecisionDefinition,
  type DecisionSettings,
  type DecisionState,
  defineDecision,
  type OddsQuestion,
  type RunOptions,
  type ScoreQuestion,
} from '@decisions/router';
import { gateVerdict, parseCutOffs, parseCutOffsUpTo, settingsShape } from '@decisions/router/internal';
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

/** A gate on the current version of a stored decision, which must have one question, a yes-or-no or a rating. */
export interface StoredGateOptions<Id extends string = string>
  extends Omit<GateOptions<never, Id>, 'question' | 'name'> {
  /** Its name. */
  readonly decision: string;
  /** What the cut-offs are for: `'odds'`, or a rating's levels. Any other version gives `ask`. Default: as in the first version. */
  readonly scale?: 'odds' | readonly string[] | undefined;
}

interface GateCallOptions extends Pick<RunOptions, 'signal' | 'images' | 'subject' | 'metadata'> {
  /** Whose call it is, as `client.for` takes it. Default: the gate's own client. */
  readonly tenant?: Parameters<DecisionClient['for']>[0] | undefined;
}

/** `decisionId` is the id of the call's log row. A call that failed has an `error` in place of an `answer`. */
export type GateResult<Answer = DecisionAnswer<GateQuestion, true>> = { readonly decisionId: string | undefined } & (
  | { readonly verdict: 'allow' | 'ask' | 'deny'; readonly answer: Answer; readonly error?: undefined }
  | { readonly verdict: 'ask'; readonly answer?: undefined; readonly error: DecisionError }
);

/** Judges one tool call or message. It throws only the reason of the caller's own `signal`. */
export type Gate<Answer = DecisionAnswer<GateQuestion, true>> = (
  state: DecisionState,
  options?: GateCallOptions,
) => Promise<GateResult<Answer>>;

/** A check for an agent's tool calls and messages. Whatever goes wrong gives `ask`, and never `allow`. */
export function createGate<const Question extends ProviderQuestion, Id extends string, Booleans extends boolean>(
  client: DecisionClient<Id, Booleans>,
  // A parsed question can be of any kind, so only one that is known to be a choice fails to compile.
  options: GateOptions<Question, NoInfer<Id>> & ([Question] extends [PickOne] ? never : unknown),
): Gate<DecisionAnswer<Exclude<Question, PickOne>, Booleans>>;
/** The same, on a stored decision. */
export function createGate<Id extends string, Booleans extends boolean>(
  client: DecisionClient<Id, Booleans>,
  options: StoredGateOptions<NoInfer<Id>>,
): Gate<DecisionAnswer<GateQuestion, Booleans>>;
export function createGate(client: DecisionClient<string, boolean>, options: GateOptions | StoredGateOptions): Gate {
  if (typeof client?.run !== 'function' || typeof options !== 'object' || options === null) {
    throw new DecisionError(
      'decision_invalid',
      'createGate() takes a client, such as Decisions, and then its options.',
    );
  }
  const { decision, settings, cutOffs } = 'decision' in options ? planStored(options) : planDeclared(options);

  return async (state, callOptions = {}) => {
    try {
      checkOptionNames('A gate', callOptions, ['signal', 'images', 'subject', 'metadata', 'tenant']);
      const { tenant, ...tags } = callOptions;
      const runOptions = { ...settings, ...tags, gate: cutOffs };
      // `for` refuses a tenant that is undefined, whose call would otherwise be logged and billed as the gate's own.
      const caller = 'tenant' in callOptions ? client.for(tenant as never) : client;
      const { answers, decisionId } = await caller.run<Record<string, GateQuestion>>(decision, state, runOptions);
      const [answer] = Object.values(answers) as [DecisionAnswer<GateQuestion, true>];
      return { verdict: gateVerdict(cutOffs, answers), answer, decisionId };
    } catch (error) {
      if (!(error instanceof DecisionError)) throw error;
      return { verdict: 'ask', error, decisionId: error.decisionId };
    }
  };
}

interface GatePlan {
  readonly decision: string | DecisionDefinition<Record<string, GateQuestion>>;
  readonly settings?: DecisionSettings;
  readonly cutOffs: Pick<StoredGateOptions, 'allowBelow' | 'denyAbove' | 'scale'>;
}

function planDeclared({ question, allowBelow, denyAbove, name = 'gate', ...settings }: GateOptions): GatePlan {
  const decision = defineDecision({ ...settings, name, questions: { answer: question } });
  if (question.type === 'odds' && settings.minConfidence !== undefined) {
    throw new DecisionError('decision_invalid', 'options.minConfidence applies only to a rating. Lower allowBelow.');
  }
  parseInput(z.enum(['odds', 'score']), question.type, ['options', 'question', 'type']);
  return { decision, cutOffs: parseCutOffs({ allowBelow, denyAbove }, decision.questions) };
}

const scaleSchema = z.optional(
  z.union([z.literal('odds'), z.array(z.string())], "must be 'odds', or a list of levels"),
);

/** The cut-offs are checked against the question's scale on each call, since a publish can change it. */
function planStored({ decision, allowBelow, denyAbove, scale, ...settings }: StoredGateOptions): GatePlan {
  return {
    decision: parseInput(nameSchema, decision, ['options', 'decision']),
    settings: parseInput(closedObject(settingsShape), settings, ['options']),
    cutOffs: {
      ...parseCutOffsUpTo(Number.MAX_SAFE_INTEGER, { allowBelow, denyAbove }),
      scale: parseInput(scaleSchema, scale, ['options', 'scale']),
    },
  };
}
