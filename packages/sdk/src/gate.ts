import { DecisionError, type ProviderQuestion } from '@decisions/protocol';
import {
  checkOptionNames,
  closedObject,
  nameSchema,
  type ProviderQuestions,
  parseInput,
} from '@decisions/protocol/internal';
import {
  type CutOffs,
  type DecisionAnswer,
  type DecisionClient,
  type DecisionDefinition,
  type DecisionSettings,
  type DecisionState,
  defineDecision,
  type GateOutcome,
  type OddsQuestion,
  type RunOptions,
  type ScoreQuestion,
} from '@decisions/router';
import { highestRisk, parseCutOffsUpTo, settingsShape } from '@decisions/router/internal';
import * as z from 'zod/mini';

type GateQuestion = OddsQuestion | ScoreQuestion;
type PickOne = { readonly type: 'choice' };

/** A gate on a decision that has `cutOffs`. The other options take the place of the decision's own. */
export interface DecisionGateOptions<
  Questions extends ProviderQuestions = ProviderQuestions,
  Id extends string = string,
> extends DecisionSettings<Id> {
  /** A handle, or the name of a stored decision, whose current version is then used. */
  readonly decision: string | DecisionDefinition<Questions>;
}

/** Short for a decision with one question, whose id is `answer`. */
export interface GateOptions<Question extends ProviderQuestion = GateQuestion, Id extends string = string>
  extends DecisionSettings<Id>,
    CutOffs {
  /** Worded so that yes, or a high rating, means "stop". */
  readonly question: Question;
  /** The `decisionName` of its log rows. Default: `gate`. */
  readonly name?: string | undefined;
}

/** A gate with cut-offs of its own, on a stored decision that has one question, a yes-or-no or a rating. */
export interface StoredGateOptions<Id extends string = string> extends DecisionSettings<Id>, CutOffs {
  /** Its name. */
  readonly decision: string;
  /** What the cut-offs are for: `'odds'`, or a rating's levels. Any other version gives `ask`. Default: as in the first version. */
  readonly scale?: 'odds' | readonly string[] | undefined;
}

interface GateCallOptions extends Pick<RunOptions, 'signal' | 'images' | 'subject' | 'metadata'> {
  /** Whose call it is, as `client.for` takes it. Default: the gate's own client. */
  readonly tenant?: Parameters<DecisionClient['for']>[0] | undefined;
}

/**
 * `answer` is the first question's, and `decisionId` the id of the call's log row. A call that failed has an `error` in
 * place of its answers.
 */
export type GateResult<
  Answer = DecisionAnswer<GateQuestion, true>,
  Answers = Readonly<Record<string, Answer>>,
> = GateOutcome<keyof Answers & string> & { readonly decisionId: string | undefined } & (
    | { readonly answer: Answer; readonly answers: Answers; readonly error?: undefined }
    | {
        readonly verdict: 'ask';
        readonly answer?: undefined;
        readonly answers?: undefined;
        readonly error: DecisionError;
      }
  );

/** Judges one tool call or message. It throws only the reason of the caller's own `signal`. */
export type Gate<Answer = DecisionAnswer<GateQuestion, true>, Answers = Readonly<Record<string, Answer>>> = (
  state: DecisionState,
  options?: GateCallOptions,
) => Promise<GateResult<Answer, Answers>>;

/** A check for an agent's tool calls and messages. Whatever goes wrong gives `ask`, and never `allow`. */
export function createGate<
  Id extends string,
  Booleans extends boolean,
  Questions extends ProviderQuestions = Record<string, GateQuestion>,
>(
  client: DecisionClient<Id, Booleans>,
  options: DecisionGateOptions<Questions, NoInfer<Id>> | StoredGateOptions<NoInfer<Id>>,
): Gate<
  DecisionAnswer<Questions[keyof Questions], Booleans>,
  { readonly [Key in keyof Questions]: DecisionAnswer<Questions[Key], Booleans> }
>;
/** The same, on one question. */
export function createGate<const Question extends ProviderQuestion, Id extends string, Booleans extends boolean>(
  client: DecisionClient<Id, Booleans>,
  // A parsed question can be of any kind, so only one that is known to be a choice fails to compile.
  options: GateOptions<Question, NoInfer<Id>> & ([Question] extends [PickOne] ? never : unknown),
): Gate<DecisionAnswer<Exclude<Question, PickOne>, Booleans>>;
export function createGate(client: DecisionClient<string, boolean>, options: GateOptions | AnyDecisionGate): unknown {
  if (typeof client?.run !== 'function' || typeof options !== 'object' || options === null) {
    throw new DecisionError(
      'decision_invalid',
      'createGate() takes a client, such as Decisions, and then its options.',
    );
  }
  const { decision, ...settings } = 'decision' in options ? planDecision(options) : planQuestion(options);

  return async (state: DecisionState, callOptions: GateCallOptions = {}): Promise<GateResult> => {
    try {
      checkOptionNames('A gate', callOptions, ['signal', 'images', 'subject', 'metadata', 'tenant']);
      const { tenant, ...tags } = callOptions;
      // `for` refuses a tenant that is undefined, whose call would otherwise be logged and billed as the gate's own.
      const caller = 'tenant' in callOptions ? client.for(tenant as never) : client;
      const { gate, answers, decisionId } = await caller.run<Record<string, GateQuestion>>(decision as string, state, {
        ...settings,
        ...tags,
      });
      const [answer] = Object.values(answers) as [DecisionAnswer<GateQuestion, true>];
      return { verdict: 'ask', because: [], ...gate, answer, answers, decisionId };
    } catch (thrown) {
      if (callOptions?.signal?.aborted && thrown === callOptions.signal.reason) throw thrown;
      const error =
        thrown instanceof DecisionError
          ? thrown
          : new DecisionError('decision_invalid', 'The gate could not read its options.');
      return { verdict: 'ask', because: [], error, decisionId: error.decisionId };
    }
  };
}

type AnyDecisionGate = DecisionGateOptions & Partial<Omit<StoredGateOptions, 'decision'>>;

interface GatePlan extends DecisionGateOptions {
  /** Tells the client that the call must be gated, and gives any cut-offs of the gate's own. */
  readonly gate: object;
}

function planQuestion({ question, allowBelow, denyAbove, name = 'gate', ...settings }: GateOptions): GatePlan {
  const asked = defineDecision({ ...settings, name, questions: { answer: question } });
  if (question.type === 'odds' && settings.minConfidence !== undefined) {
    throw new DecisionError('decision_invalid', 'options.minConfidence applies only to a rating. Lower allowBelow.');
  }
  parseInput(z.enum(['odds', 'score']), question.type, ['options', 'question', 'type']);
  const cutOffs = { answer: parseCutOffsUpTo(highestRisk(question), { allowBelow, denyAbove }) };
  return { decision: { ...asked, cutOffs }, gate: {} };
}

const settingsSchema = closedObject(settingsShape);
const scaleSchema = z.optional(
  z.union([z.literal('odds'), z.array(z.string())], "must be 'odds', or a list of levels"),
);

function planDecision(options: AnyDecisionGate): GatePlan {
  const { decision, allowBelow, denyAbove, scale, ...rest } = options;
  const settings = parseInput(settingsSchema, rest, ['options']);
  const hasOwnCutOffs = ['allowBelow', 'denyAbove', 'scale'].some((name) => name in options);
  if (typeof decision === 'object' && decision !== null) {
    const handle = defineDecision(decision);
    if (handle.cutOffs && !hasOwnCutOffs) return { ...settings, decision: handle, gate: {} };
    throw new DecisionError(
      'decision_invalid',
      'options.decision must have cutOffs, in place of allowBelow and denyAbove.',
    );
  }
  // The client checks the gate's own cut-offs against the question's scale on each call, since a publish can change it.
  const gate = hasOwnCutOffs && {
    ...parseCutOffsUpTo(Number.MAX_SAFE_INTEGER, { allowBelow, denyAbove }),
    scale: parseInput(scaleSchema, scale, ['options', 'scale']),
  };
  return { ...settings, decision: parseInput(nameSchema, decision, ['options', 'decision']), gate: gate || {} };
}
