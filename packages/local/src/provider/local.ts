import {
  type DecideOptions,
  DecisionError,
  type DecisionProvider,
  type DecisionResponse,
  matchResponse,
  type ProviderQuestion,
  type ProviderRequest,
  parseRequest,
  type QuestionKind,
  questionSchema,
} from '@decisions/protocol';
import { checkOptionNames, mapMembers, parseInput } from '@decisions/protocol/internal';
import type { Learned } from '../learning/learned-file';
import { openLearned } from '../learning/open-learned';
import type { WaitOptions } from '../loading';
import { ALL_KINDS, type ModelOptions, Models } from '../models';
import { PINS } from '../pinned-models';

/** Raise it whenever wording or constants change an answer, so that cached ones are not served. */
const METHOD_VERSION = 4;

export interface LocalOptions extends ModelOptions {
  /** What `learn` returned, for any number of decisions. Each question uses what was learned for its exact wording. */
  readonly learned?: readonly Learned[] | undefined;
}

export interface LoadOptions extends WaitOptions {
  /** The kinds of question to get ready for. `['choice']` leaves out the large model. Default: all. */
  readonly kinds?: readonly QuestionKind[] | undefined;
}

export interface LocalProvider extends DecisionProvider<'local'> {
  /**
   * Downloads the models unless they are cached, and opens them. Call it first, so that no call's timeout has to cover
   * the download. Concurrent callers share one load, and a failed one can be tried again.
   */
  load(options?: LoadOptions): Promise<void>;
  /** Which models it runs, and from where, as `learn` and `local` take them. */
  readonly modelOptions: ModelOptions;
  /** Whether labels improve its answers to this wording, in a call that names this `model`. */
  hasLearned(question: ProviderQuestion, model?: string): boolean;
  decide(request: ProviderRequest, options?: DecideOptions): Promise<DecisionResponse>;
}

/** Small open models that run in this process. They need no key, and without labels are well below the hosted models. */
export function local(options: LocalOptions = {}): LocalProvider {
  checkOptionNames('local()', options, ['model', 'cacheDir', 'learned']);
  const models = new Models('local()', options);
  const learned = openLearned(options.learned ?? [], models);
  const [name = ''] = models.names;
  const suffix = learned.digest ? `+learned-${learned.digest}` : '';

  return {
    id: 'local',
    models: models.names,
    modelOptions: { model: options.model, cacheDir: options.cacheDir },
    source: `${name}@${PINS.get(name)?.revision ?? 'main'}#${METHOD_VERSION}${suffix}`,
    price: { actions: 0, costUsd: () => 0 },
    // Nothing leaves the process, so the data stays in whatever region it is in, and nobody else can retain it.
    abilities: {
      questions: models.kinds,
      regions: ['eu'],
      zeroRetention: true,
      weakAnswers: true,
      readsNamedPart: true,
    },

    async load(loadOptions = {}) {
      checkOptionNames('load()', loadOptions, ['onProgress', 'signal', 'kinds']);
      const { kinds = ALL_KINDS } = loadOptions;
      if (!Array.isArray(kinds) || kinds.some((kind) => !ALL_KINDS.includes(kind))) {
        throw new DecisionError('decision_invalid', `load() kinds must be a list of ${ALL_KINDS.join(', ')}.`);
      }
      const names = kinds.map((kind) => models.nameFor(kind, undefined));
      await models.load(learned.digest ? [...names, models.embeddingName] : names, loadOptions);
    },

    hasLearned: (question, model) => Boolean(learned.find(parseInput(questionSchema, question, ['question']), model)),

    async decide(input, { signal = new AbortController().signal, queue } = {}) {
      const request = parseRequest(input);
      models.check(request);
      signal.throwIfAborted();
      const correctors = mapMembers(request.questions, (question) => learned.find(question, request.model));
      const corrected = Object.entries(request.questions).filter(([id]) => correctors[id]);
      const embed = Object.fromEntries(corrected);
      const { model, answers, embeddings, inputTokens } = await models.answer(request, embed, signal, queue);
      return matchResponse(request, {
        model: corrected.length > 0 ? model + suffix : model,
        answers: mapMembers(
          answers,
          (answer, id) => correctors[id]?.(answer, request.state, embeddings.get(id) as Float64Array) ?? answer,
        ),
        usage: { inputTokens },
      });
    },
  };
}
