// Keyv and the SQL stores emit `error` for faults that reject no request, such as a connection lost between two.
import { oncePer } from '@decisions/protocol/internal';

type Listener = (error: unknown) => void;

interface Emitter {
  on(event: 'error', listener: Listener): unknown;
}

/** An event goes to the clients that have a request out, or else to the latest. */
interface Audience {
  readonly requests: Set<{ readonly listener: Listener }>;
  latest?: Listener;
}

/**
 * An emitter gets one listener, however many clients come and go. It is never removed, since Keyv 6 ends the process
 * with an error that nothing hears.
 */
const audienceOf = oncePer((emitter: Emitter): Audience => {
  const audience: Audience = { requests: new Set() };
  const listening = emitter.on('error', (error) => {
    const waiting = new Set([...audience.requests].map(({ listener }) => listener));
    for (const listener of waiting.size > 0 ? waiting : [audience.latest]) listener?.(error);
  });
  // On a proxy for a remote store, every method is asynchronous, and this one may reject.
  if (listening instanceof Promise) listening.catch(() => {});
  return audience;
});

/** Takes the place of any earlier listener. It also hears what is emitted while a request is sent through the result. */
export function hearErrorEvents(
  source: object,
  listener: Listener,
): (send: () => Promise<unknown>) => Promise<unknown> {
  if (!isEmitter(source)) return (send) => send();
  const audience = audienceOf(source);
  audience.latest = listener;
  return async (send) => {
    const request = { listener };
    audience.latest = listener;
    audience.requests.add(request);
    try {
      return await send();
    } finally {
      audience.requests.delete(request);
    }
  };
}

function isEmitter(source: object): source is Emitter {
  return typeof (source as Partial<Emitter>).on === 'function';
}
