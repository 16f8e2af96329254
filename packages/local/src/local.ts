import {
  type DecideOptions,
  DecisionError,
  type DecisionProvider,
  type DecisionRequest,
  type DecisionResponse,
  matchResponse,
  parseRequest,
} from '@decisions/protocol';
import { checkOptionNames, formatPath, untilAborted } from '@decisions/protocol/internal';
import { answerAll, QUESTION_KINDS } from './answer';
import { importRuntime, openEncoder } from './encoder';
import { openModel } from './model-folder';
import { type LoadOptions, shareLoad } from './shared-load';

export interface LocalOptions {
  /**
   * A sentence-embedding model with an `onnx/model.onnx`: its Hugging Face name, or a folder that holds it.
   * Default: `Xenova/all-MiniLM-L6-v2`, the model that the probabilities are scaled for.
   */
  readonly model?: string | undefined;
  /** Where downloaded models are kept. Default: `decisions/models` in the user's cache folder. */
  readonly cacheDir?: string | undefined;
}

export interface LocalProvider extends DecisionProvider<'local'> {
  /**
   * Downloads the model unless it is cached, and opens it. Call it first, so that no call's timeout has to cover the
   * download. Concurrent callers share one load, and a failed one can be tried again.
   */
  load(options?: LoadOptions): Promise<void>;
  decide(request: DecisionRequest, options?: DecideOptions): Promise<DecisionResponse>;
}

/** A small open model that runs in this process. It needs no key, and is well below the hosted models. */
export function local(options: LocalOptions = {}): LocalProvider {
  checkOptionNames('local()', options, ['model', 'cacheDir']);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || (typeof value === 'string' && value !== '')) continue;
    throw new DecisionError('decision_invalid', `local() ${name} must be a string that is not empty.`);
  }
  const { model = 'Xenova/all-MiniLM-L6-v2', cacheDir } = options;

  const load = shareLoad(async (task) => {
    // The runtime comes first: without it, the download would be wasted.
    const runtime = await importRuntime();
    return openModel({ model, cacheDir, ...task }, (folder) => openEncoder(runtime, folder));
  });

  return {
    id: 'local',
    models: [model],
    price: { actions: 0, costUsd: () => 0 },
    // Nothing leaves the process, so the data stays in whatever region it is in, and nobody else can retain it.
    abilities: { questions: QUESTION_KINDS, regions: ['eu'], zeroRetention: true },

    async load(loadOptions = {}) {
      checkOptionNames('load()', loadOptions, ['onProgress', 'signal']);
      await load(loadOptions);
    },

    async decide(input, { signal } = {}) {
      const request = parseRequest(input);
      checkAbilities(request, model);
      signal?.throwIfAborted();
      // The load outlives this call's signal. Otherwise a download longer than the timeout could never finish.
      const encoder = await untilAborted(load(), signal);
      return matchResponse(request, { model, ...(await answerAll(encoder, request, signal)) });
    },
  };
}

function checkAbilities(request: DecisionRequest, model: string): void {
  const reject = (message: string): never => {
    throw new DecisionError('decision_rejected', message, { provider: 'local' });
  };
  if (request.images?.length) reject('local reads only text, and the request has images.');
  if (request.model !== undefined && request.model !== model) reject(`local runs ${model}, not ${request.model}.`);
  for (const [id, { type }] of Object.entries(request.questions)) {
    if (QUESTION_KINDS.includes(type)) continue;
    reject(`${formatPath(['questions', id])} is of kind ${type}; local answers only ${QUESTION_KINDS.join(' and ')}.`);
  }
}
