import { type Content, DecisionError, type ProviderQuestion } from '@decisions/protocol';
import { namedPart, type ProviderQuestions, withoutUndefined } from '@decisions/protocol/internal';
import {
  type BatchItem,
  type BatchOptions,
  type DecisionClient,
  type DecisionDefinition,
  defineDecision,
  type RouteExplanation,
} from '@decisions/router';
import { DEFAULT_MIN_CONFIDENCE, defaultModel, isTaught, maskSecrets } from '@decisions/router/internal';
import { type CheckedExample, checkExamples } from './example';
import { stateIdOf } from './repeats';
import { SharedBudget } from './shared-budget';
import { allTaught } from './taught';

/** The options of a batch. Each provider is asked alone, so `fallback` only says who else may be measured. */
export interface EvaluationOptions<Id extends string = string>
  extends Omit<BatchOptions<Id>, 'purpose' | 'review' | 'onItem'> {
  /** Hears of each example as soon as it is finished, and of who was asked. If it throws, the run ends. */
  onItem?(item: BatchItem, provider: Id): void;
}

export type AnyClient = DecisionClient<string, boolean>;

/** One provider's answers to every example. */
export interface Run {
  readonly provider: string;
  readonly source: string | undefined;
  readonly items: readonly BatchItem[];
  /** Those that answered, as the provider named them. */
  readonly models: readonly string[];
  /** What the provider reads of a state to answer one question. */
  partRead(state: Content, id: string): Content;
  /** Equal for states whose parts are the same, once any masking is done. */
  stateId(state: Content, id: string): number;
}

type Pin = { readonly provider: string; readonly model: string | undefined };

/** A decision and its examples, checked and ready to be put to a provider. */
export interface Trial {
  readonly client: AnyClient;
  readonly definition: DecisionDefinition;
  /** Present for a stored decision. */
  readonly version: number | undefined;
  /** A stored decision is run by its name, so that the log shows its version. */
  readonly handle: string | DecisionDefinition;
  readonly examples: readonly CheckedExample[];
  readonly options: EvaluationOptions;
  /** Covers every provider that is asked. */
  readonly budget: SharedBudget;
  /** From the options, the decision or the client's `defaults`. */
  readonly judging: { readonly minConfidence: number; readonly requireCalibration: boolean };
  readonly masksSecrets: boolean;
  /** The chosen provider, then those that could answer in its place. */
  readonly pins: readonly Pin[];
}

/** Checks everything that can be checked without spending. The labels must answer the questions that `labelledAs` gives. */
export async function planTrial(
  client: AnyClient,
  decision: string | DecisionDefinition<ProviderQuestions>,
  examples: unknown,
  options: EvaluationOptions,
  labelledAs = (questions: ProviderQuestions): ProviderQuestions => questions,
): Promise<Trial> {
  const handle = typeof decision === 'string' ? decision : (defineDecision(decision) as DecisionDefinition);
  const name = typeof handle === 'string' ? handle : handle.name;
  const stored = handle === name || options.stored ? await client.definitions.get(name, options.version) : undefined;
  const definition = stored?.definition ?? (handle as DecisionDefinition);
  const { provider, model, fallback, region, zeroRetention, minConfidence, requireCalibration } = options;
  const settings = { provider, model, fallback, region, zeroRetention, minConfidence, requireCalibration };
  const route = client.explain(definition, '', withoutUndefined({ ...settings, maskSecrets: options.maskSecrets }));
  return {
    client,
    definition,
    version: stored?.version,
    handle,
    examples: checkExamples(examples, labelledAs(definition.questions)),
    // A shared version's number could also be that of an unpublished version of the agent's own.
    options: stored && !stored.from ? { ...options, version: stored.version } : options,
    budget: new SharedBudget(options),
    judging: {
      minConfidence: route.minConfidence ?? DEFAULT_MIN_CONFIDENCE,
      requireCalibration: route.requireCalibration ?? false,
    },
    masksSecrets: route.maskSecrets ?? false,
    pins: pinsOf(client, route, options),
  };
}

function pinsOf(client: AnyClient, route: RouteExplanation, { provider, fallback }: EvaluationOptions): Pin[] {
  const isAlone = provider !== undefined && fallback === undefined && provider !== 'auto';
  const others = isAlone ? [] : [route.fallback, ...(route.wouldAsk ?? [])];
  const fallbacks = client.providers().filter(({ id }) => id !== route.provider && others.includes(id));
  return [
    { provider: route.provider, model: route.model },
    ...fallbacks.map((each) => ({ provider: each.id, model: defaultModel(each) })),
  ];
}

/** Asks one provider about every example, with no fallback, so that no figure mixes two. Rejects if none is answered, or all are taught. */
export async function runTrial(trial: Trial, pin: Pin): Promise<Run> {
  const { client, handle, examples, options, version, budget } = trial;
  const states = examples.map(({ state }) => state);
  const items: BatchItem[] = [];
  for await (const item of client.batch(handle, states, {
    ...options,
    ...budget.left,
    ...pin,
    fallback: 'none',
    purpose: 'evaluation',
    onItem(each) {
      budget.spend(each);
      options.onItem?.(each, pin.provider);
    },
  })) {
    if (item.result && item.result.decisionVersion !== version)
      throw new DecisionError('decision_unavailable', 'Another version was published as the run began. Run it again.');
    items.push(item);
  }
  if (items.every(({ error }) => error)) throw items[0]?.error;
  const labelled = items.flatMap(({ index, result }) =>
    Object.entries(result?.answers ?? {}).filter(([id]) => examples[index]?.labels.has(id)),
  );
  if (labelled.every(([, answer]) => isTaught(answer))) throw allTaught(pin.provider);
  const { source, readsNamedPart } = client.providers().find(({ id }) => id === pin.provider) ?? {};
  const models = [...new Set(items.flatMap(({ result }) => result?.model ?? []))];
  const partRead: Run['partRead'] = (state, id) =>
    readsNamedPart ? namedPart(state, trial.definition.questions[id] as ProviderQuestion) : state;
  const stateId: Run['stateId'] = (state, id) =>
    stateIdOf(partRead(trial.masksSecrets ? maskSecrets(state) : state, id));
  return { provider: pin.provider, source, items, models, partRead, stateId };
}

export function isSwitchedOff(error: unknown): error is DecisionError {
  return error instanceof DecisionError && error.reason === 'disabled';
}
