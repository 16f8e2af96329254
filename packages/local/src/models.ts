import { DecisionError, type ProviderRequest, type QuestionKind, type QueueTimer } from '@decisions/protocol';
import { formatPath, sum } from '@decisions/protocol/internal';
import type { Answer, Answered } from './answerer';
import { type LazyModel, lazyModel } from './lazy-model';
import { loadTogether, type WaitOptions } from './loading';
import { ENTAILMENT_MODEL, SIMILARITY_MODEL } from './pinned-models';

/** No `score`: the levels of a scale are all about one subject, so similarity cannot tell them apart. */
const SIMILARITY_KINDS: readonly QuestionKind[] = Object.freeze(['odds', 'choice']);
export const ALL_KINDS: readonly QuestionKind[] = Object.freeze(['odds', 'choice', 'score']);

export interface ModelOptions {
  /**
   * A sentence-embedding model with an `onnx/model.onnx`: its Hugging Face name, or a folder that holds it. It then
   * answers alone, by similarity, and cannot rate. Default: `Xenova/all-MiniLM-L6-v2` for choices, and the entailment
   * model `MoritzLaurer/deberta-v3-base-zeroshot-v2.0` for yes-or-no questions and ratings.
   */
  readonly model?: string | undefined;
  /** Where downloaded models are kept. Default: `decisions/models` in the user's cache folder. */
  readonly cacheDir?: string | undefined;
}

/** The embedding model, and by default the entailment model too. They answer without anything that was learned. */
export class Models {
  /** The default first. */
  readonly names: readonly string[];
  readonly embeddingName: string;
  readonly kinds: readonly QuestionKind[];
  readonly #byName = new Map<string, LazyModel>();

  /** `owner` is the function whose options these are. */
  constructor(owner: string, { model = ENTAILMENT_MODEL, cacheDir }: ModelOptions) {
    for (const [name, value] of Object.entries({ model, cacheDir })) {
      if (value === undefined || (typeof value === 'string' && value !== '')) continue;
      throw new DecisionError('decision_invalid', `${owner} ${name} must be a string that is not empty.`);
    }
    const hasEntailment = model === ENTAILMENT_MODEL;
    this.embeddingName = hasEntailment ? SIMILARITY_MODEL : model;
    this.kinds = hasEntailment ? ALL_KINDS : SIMILARITY_KINDS;
    if (hasEntailment) this.#byName.set(model, lazyModel('entailment', { model, cacheDir }));
    this.#byName.set(this.embeddingName, lazyModel('similarity', { model: this.embeddingName, cacheDir }));
    this.names = [...this.#byName.keys()];
  }

  /** Which model answers a kind of question. A call that names the embedding model is answered by that alone. */
  nameFor(kind: QuestionKind, named: string | undefined): string {
    return kind === 'choice' ? this.embeddingName : (named ?? (this.names[0] as string));
  }

  load(names: readonly string[], options: WaitOptions): Promise<void> {
    const models = [...this.#byName].flatMap(([name, model]) => (names.includes(name) ? [model] : []));
    return loadTogether(models, options);
  }

  check({ images, questions, model: named = this.names[0] as string }: Omit<ProviderRequest, 'state'>): void {
    const reject = (message: string): never => {
      throw new DecisionError('decision_rejected', message, { provider: 'local' });
    };
    if (images?.length) reject('local reads only text, and the request has images.');
    if (!this.names.includes(named)) reject(`local runs ${this.names.join(' and ')}, not ${named}.`);
    if (named === ENTAILMENT_MODEL) return;
    for (const [id, { type }] of Object.entries(questions)) {
      if (SIMILARITY_KINDS.includes(type)) continue;
      reject(
        `${formatPath(['questions', id])} is of kind ${type}; ${named} answers only ${SIMILARITY_KINDS.join(' and ')}.`,
      );
    }
  }

  /** Answers a request that has passed `check`, with an embedding for each of the questions in `embed`. */
  async answer(
    { state, questions, model: named }: ProviderRequest,
    embed: ProviderRequest['questions'],
    signal: AbortSignal,
    queue?: QueueTimer,
  ): Promise<Required<Answered> & { readonly model: string }> {
    const turns = [...this.#byName]
      .map(([name, model]) => {
        const own = Object.entries(questions).filter(([, { type }]) => this.nameFor(type, named) === name);
        const asked = { state, questions: Object.fromEntries(own), embed: name === this.embeddingName ? embed : {} };
        return { name, model, asked };
      })
      .filter(({ asked }) => Object.keys(asked.questions).length + Object.keys(asked.embed).length > 0);
    // The models answer in turn, but open side by side. A failure to open is reported in that model's turn.
    for (const { model } of turns) model.load().catch(() => {});
    const parts: Answered[] = [];
    for (const { model, asked } of turns) parts.push(await model.answer(asked, signal, queue));
    const answerById = new Map(parts.flatMap(({ answers }) => Object.entries(answers)));
    return {
      // Calibrations are kept by model, so answers that come from similarity alone carry that model's name.
      model: turns[0]?.name ?? this.embeddingName,
      answers: Object.fromEntries(Object.keys(questions).map((id) => [id, answerById.get(id) as Answer])),
      embeddings: parts.at(-1)?.embeddings ?? new Map(),
      inputTokens: sum(parts.map(({ inputTokens }) => inputTokens)),
    };
  }

  close(): void {
    for (const model of this.#byName.values()) model.close();
  }
}
