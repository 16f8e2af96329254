import { withTimeLimit } from '../store/time-limit';
import { watchChanges } from './changes';

/** Results that wait behind a slow one are bounded at this many times the concurrency. */
const LOOKAHEAD = 4;
/** After a stop, a source that has been asked for an input gets this long to give it. */
const LAST_INPUT_MS = 1000;

interface Limits {
  readonly concurrency: number;
  /** How many may run at once for now, if that is fewer. */
  allowed(): number;
  readonly signal: AbortSignal;
  /** Once true, no more input is taken, and what was taken is still yielded. */
  isOver(): boolean;
}

/** Maps a stream with several tasks at once, in its order. A slow source does not hold back finished results. */
export async function* mapInOrder<Input, Output>(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  task: (input: Input, index: number) => Promise<Output>,
  { concurrency, allowed, signal, isOver }: Limits,
): AsyncGenerator<Output> {
  const changes = watchChanges(signal);
  const started: Promise<Output>[] = [];
  let running = 0;
  let isFed = false;

  const hasRoom = (): boolean => running < Math.min(concurrency, allowed()) && started.length < concurrency * LOOKAHEAD;

  const feed = async (): Promise<void> => {
    let index = 0;
    for await (const input of inputs) {
      if (signal.aborted) return;
      running++;
      const output = task(input, index++).finally(() => {
        running--;
        changes.announce();
      });
      // Its failure is thrown when its turn comes.
      output.catch(() => {});
      started.push(output);
      changes.announce();
      await changes.until(() => isOver() || hasRoom());
      if (isOver()) return;
    }
  };
  const feeding = feed().finally(() => {
    isFed = true;
    changes.announce();
  });
  feeding.catch(() => {});

  for (;;) {
    await changes.until(() => started.length > 0 || isFed || isOver());
    if (started.length === 0 && !isFed)
      await withTimeLimit(
        LAST_INPUT_MS,
        changes.until(() => started.length > 0 || isFed),
      ).catch(() => {});
    if (started.length === 0) break;
    const output = await started[0];
    started.shift();
    changes.announce();
    yield output as Output;
  }
  if (isFed) await feeding;
}
