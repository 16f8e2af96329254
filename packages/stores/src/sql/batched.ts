import { setImmediate as nextTurn } from 'node:timers/promises';

const BATCH = { requests: 500, characters: 1_000_000 } as const;
const QUEUE = { requests: 50_000, characters: 32_000_000 } as const;
/** Twice as long as a call waits for a busy cache. */
const STALE_MS = 10_000;

interface Waiter<Request, Reply> {
  readonly request: Request;
  readonly characters: number;
  readonly staleAtMs: number;
  resolve(reply: Reply): void;
  reject(cause: unknown): void;
}

/**
 * Sends one batch at a time, and requests that arrive meanwhile share the next. Each gets its whole batch's reply. It
 * is for work that a call can do without: a request is rejected if the queue is full, or if nobody still waits for it.
 */
export function batched<Request, Reply>(
  charactersIn: (request: Request) => number,
  send: (requests: Request[]) => Promise<Reply>,
): (request: Request) => Promise<Reply> {
  const queue = new Set<Waiter<Request, Reply>>();
  let queuedCharacters = 0;
  let isSending = false;

  const takeBatch = (): Waiter<Request, Reply>[] => {
    const batch: Waiter<Request, Reply>[] = [];
    let characters = 0;
    for (const waiter of queue) {
      if (batch.length === BATCH.requests || characters >= BATCH.characters) break;
      queue.delete(waiter);
      queuedCharacters -= waiter.characters;
      if (performance.now() > waiter.staleAtMs) waiter.reject(new Error('the request waited too long for the store.'));
      else {
        batch.push(waiter);
        characters += waiter.characters;
      }
    }
    return batch;
  };

  const sendAll = async (): Promise<void> => {
    isSending = true;
    while (queue.size > 0) {
      // Calls that were made together arrive one by one within a turn of the event loop.
      await nextTurn();
      const batch = takeBatch();
      if (batch.length === 0) continue;
      const reply = send(batch.map(({ request }) => request));
      await Promise.all(batch.map(({ resolve, reject }) => reply.then(resolve, reject)));
    }
    isSending = false;
  };

  return (request) =>
    new Promise((resolve, reject) => {
      if (queue.size >= QUEUE.requests || queuedCharacters >= QUEUE.characters)
        throw new Error('too many requests are waiting for the store.');
      const characters = charactersIn(request);
      queue.add({ request, characters, staleAtMs: performance.now() + STALE_MS, resolve, reject });
      queuedCharacters += characters;
      if (!isSending) void sendAll();
    });
}
