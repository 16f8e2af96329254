import { setImmediate } from 'node:timers/promises';
import { checkOptionNames, type Example, type ProviderQuestions } from '@decisions/protocol/internal';
import { type ModelOptions, Models } from '../models';
import { type Learner, type LearnFinding, learnQuestion } from './learn-question';
import { type Learned, toLearned } from './learned-file';
import { planLessons } from './lessons';
import type { Pause } from './regression';

/** Learning lets other work run this often. */
const LONGEST_RUN_MS = 8;

export interface LearnProgress {
  /** `download` counts bytes, `read` examples, and `fit` percent. The last two are repeated for each question. */
  readonly stage: 'download' | 'read' | 'fit';
  /** Absent while downloading. */
  readonly question?: string;
  readonly done: number;
  readonly total: number;
}

export interface LearnOptions extends ModelOptions {
  readonly onProgress?: ((progress: LearnProgress) => void) | undefined;
  /** Ends the learning with its reason. */
  readonly signal?: AbortSignal | undefined;
}

export interface LearnResult {
  readonly learned: Learned;
  /** One for each question that has labels. */
  readonly findings: readonly LearnFinding[];
  /** For a person to read: examples that were left out, and why. */
  readonly warnings: readonly string[];
}

/** The parts of a decision that learning reads. */
export interface Learnable<Questions extends ProviderQuestions = ProviderQuestions> {
  readonly questions: Questions;
  readonly model?: string | undefined;
}

export type Learn = <Questions extends ProviderQuestions>(
  decision: Learnable<Questions>,
  examples: readonly Example<NoInfer<Questions>>[],
  options?: LearnOptions,
) => Promise<LearnResult>;

/** Teaches the local model a decision's questions from people's labels. It keeps only what cross-validation shows to help. */
export const learn: Learn = createLearn((state) => [state]);

/** For the SDK, whose client can mask a state before the provider sees it. */
export function createLearn(formsOf: Learner['formsOf']): Learn {
  return async (decision, examples, options = {}) => {
    checkOptionNames('learn()', options, ['model', 'cacheDir', 'onProgress', 'signal']);
    const { onProgress, signal = new AbortController().signal } = options;
    const models = new Models('learn()', options);
    // Any other model is the one that the decision asks a hosted provider for.
    const named = models.names.find((name) => name === decision?.model);
    const pause = pauseOf(signal);
    const lessons = await planLessons(decision, examples, pause);
    models.check({ questions: Object.fromEntries(lessons.map(({ id, question }) => [id, question])), model: named });
    try {
      const needed = [models.embeddingName, ...lessons.map(({ question }) => models.nameFor(question.type, named))];
      await models.load(needed, {
        signal,
        onProgress: ({ loadedBytes, totalBytes }) =>
          onProgress?.({ stage: 'download', done: loadedBytes, total: totalBytes }),
      });
      const results = [];
      for (const lesson of lessons) {
        const report: Learner['onProgress'] = (stage, done, total) =>
          onProgress?.({ stage, question: lesson.id, done, total });
        results.push(await learnQuestion(lesson, { models, named, signal, pause, formsOf, onProgress: report }));
      }
      const corrected = results.flatMap((result) => result.corrected ?? []);
      return {
        learned: toLearned(models.embeddingName, corrected),
        findings: results.map(({ finding }) => finding),
        warnings: results.flatMap(({ warnings }) => warnings),
      };
    } finally {
      models.close();
    }
  };
}

function pauseOf(signal: AbortSignal): Pause {
  let resumedMs = performance.now();
  return () => {
    signal.throwIfAborted();
    if (performance.now() - resumedMs < LONGEST_RUN_MS) return undefined;
    return setImmediate().then(() => {
      resumedMs = performance.now();
    });
  };
}
