import type { Answered, Answerer, Asked, Method } from './answerer';
import { answerByEntailment } from './by-entailment';
import { answerBySimilarity } from './by-similarity';
import { openEncoder } from './encoder';
import { openEntailmentModel } from './entailment-model';
import { importRuntime } from './runtime';

/** Plain data, so that it can pass between threads. */
export type Command =
  | { readonly type: 'import' }
  | { readonly type: 'open'; readonly method: Method; readonly folder: string }
  | { readonly type: 'answer'; readonly asked: Asked };

/** Holds one model, and takes one command at a time. Only `answer` has a result. */
export interface ModelHost {
  readonly isClosed: boolean;
  run(command: Command, signal: AbortSignal): Promise<Answered | undefined>;
  /** Frees the model, once no command is running. */
  close(): void;
}

/** Runs the model on the thread that calls this. */
export function hostOnThisThread(): ModelHost {
  let answer: Answerer | undefined;
  return {
    isClosed: false,
    async run(command, signal) {
      if (command.type === 'answer') return answer?.(command.asked, signal);
      const runtime = await importRuntime();
      if (command.type === 'import') return;
      answer =
        command.method === 'similarity'
          ? answerBySimilarity(await openEncoder(runtime, command.folder))
          : answerByEntailment(await openEntailmentModel(runtime, command.folder));
    },
    close() {
      answer = undefined;
    },
  };
}
