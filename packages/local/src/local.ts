import {
  type DecideOptions,
  DecisionError,
  type DecisionProvider,
  type DecisionResponse,
  matchResponse,
  type ProviderRequest,
  parseRequest,
  type QuestionKind,
} from '@decisions/protocol';
import { checkOptionNames, formatPath } from '@decisions/protocol/internal';
import type { Answer, Answered } from './answerer';
import { type LazyModel, lazyModel } from './lazy-model';
import { loadTogether } from './load-together';
import { ENTAILMENT_MODEL, PINS, SIMILARITY_MODEL } from './pinned-models';
import type { WaitOptions } from './shared-load';

/** No `score`: the levels of a scale are all about one subject, so similarity cannot tell them apart. */
const SIMILARITY_KINDS: readonly QuestionKind[] = Object.freeze(['odds', 'choice']);
const ALL_KINDS: readonly QuestionKind[] = Object.freeze(['odds', 'choice', 'score']);

/** Raise the last number whenever wording or constants change an answer, so that cached ones are not served. */
const ENTAILMENT_SOURCE = `${ENTAILMENT_MODEL}@${PINS.get(ENTAILMENT_MODEL)?.revision}#2`;

export interface LocalOptions {
  /**
   * A sentence-embedding model with an `onnx/model.onnx`: its Hugging Face name, or a folder that holds it. It then
   * answers alone, by similarity, and cannot rate. Default: `Xenova/all-MiniLM-L6-v2` for choices, and the entailment
   * model `MoritzLaurer/deberta-v3-base-zeroshot-v2.0` for yes-or-no questions and ratings.
   */
  readonly model?: string | undefined;
  /** Where downloaded models are kept. Default: `decisions/models` in the user's cache folder. */
  readonly cacheDir?: string | undefined;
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
  decide(request: ProviderRequest, options?: DecideOptions): Promise<DecisionResponse>;
}

/** Small open models that run in this process. They need no key, and are well below the hosted models. */
export function local(options: LocalOptions = {}): LocalProvider {
  checkOptionNames('local()', options, ['model', 'cacheDir']);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || (typeof value === 'string' && value !== '')) continue;
    throw new DecisionError('decision_invalid', `local() ${name} must be a string that is not empty.`);
  }
  const { model = ENTAILMENT_MODEL, cacheDir } = options;
  const entailment = model === ENTAILMENT_MODEL ? lazyModel('entailment', { model, cacheDir }) : undefined;
  const embeddingName = entailment ? SIMILARITY_MODEL : model;
  const similarity = lazyModel('similarity', { model: embeddingName, cacheDir });
  const models = entailment ? [model, embeddingName] : [model];

  /** A call that names the embedding model is answered by that alone. */
  const modelFor = (kind: QuestionKind, named?: string): LazyModel =>
    entailment && kind !== 'choice' && named !== embeddingName ? entailment : similarity;

  return {
    id: 'local',
    models,
    ...(entailment && { source: ENTAILMENT_SOURCE }),
    price: { actions: 0, costUsd: () => 0 },
    // Nothing leaves the process, so the data stays in whatever region it is in, and nobody else can retain it.
    abilities: {
      questions: entailment ? ALL_KINDS : SIMILARITY_KINDS,
      regions: ['eu'],
      zeroRetention: true,
      weakAnswers: true,
    },

    async load(loadOptions = {}) {
      checkOptionNames('load()', loadOptions, ['onProgress', 'signal', 'kinds']);
      const { kinds = ALL_KINDS } = loadOptions;
      if (!Array.isArray(kinds) || kinds.some((kind) => !ALL_KINDS.includes(kind))) {
        throw new DecisionError('decision_invalid', `load() kinds must be a list of ${ALL_KINDS.join(', ')}.`);
      }
      await loadTogether([...new Set(kinds.map((kind) => modelFor(kind)))], loadOptions);
    },

    async decide(input, { signal = new AbortController().signal, queue } = {}) {
      const request = parseRequest(input);
      checkAbilities(request, models, request.model ?? model);
      signal.throwIfAborted();
      const questions = Object.entries(request.questions);
      const needed = new Set(questions.map(([, { type }]) => modelFor(type, request.model)));
      // The models answer in turn, but open side by side. A failure to open is reported in that model's turn.
      for (const each of needed) each.load().catch(() => {});
      const parts: Answered[] = [];
      for (const each of needed) {
        const own = questions.filter(([, { type }]) => modelFor(type, request.model) === each);
        parts.push(await each.answer({ state: request.state, questions: Object.fromEntries(own) }, signal, queue));
      }
      const answerById = new Map(parts.flatMap(({ answers }) => Object.entries(answers)));
      return matchResponse(request, {
        // Calibrations are kept by model, so answers that come from similarity alone carry that model's name.
        model: entailment && needed.has(entailment) ? model : embeddingName,
        answers: Object.fromEntries(questions.map(([id]) => [id, answerById.get(id) as Answer])),
        usage: { inputTokens: parts.reduce((total, { inputTokens }) => total + inputTokens, 0) },
      });
    },
  };
}

function checkAbilities(request: ProviderRequest, models: readonly string[], named: string): void {
  const reject = (message: string): never => {
    throw new DecisionError('decision_rejected', message, { provider: 'local' });
  };
  if (request.images?.length) reject('local reads only text, and the request has images.');
  if (!models.includes(named)) reject(`local runs ${models.join(' and ')}, not ${named}.`);
  if (named === ENTAILMENT_MODEL) return;
  for (const [id, { type }] of Object.entries(request.questions)) {
    if (SIMILARITY_KINDS.includes(type)) continue;
    reject(
      `${formatPath(['questions', id])} is of kind ${type}; ${named} answers only ${SIMILARITY_KINDS.join(' and ')}.`,
    );
  }
}
