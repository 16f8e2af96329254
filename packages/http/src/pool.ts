import { FairQueue } from '@decisions/protocol/internal';
import { type Connection, openConnection, type TlsSessions } from './connection';
import type { SendOptions } from './transport';

/** Handshakes cost CPU at both ends. Started all at once, they also finish all at once, after everyone's deadline. */
export const MAX_HANDSHAKES = 32;
/** A handshake that takes longer is waiting for the network, not for CPU, so it stops counting against the limit. */
export const HANDSHAKE_SLOT_MS = 50;
/** This many idle connections are kept for as long as they stay open. */
export const WARM_CONNECTIONS = 8;
/** Any others are closed after once to twice this long unused. */
export const SPARE_IDLE_MS = 2000;

/** Lends each connection to one request at a time. The borrower either releases or discards it, once. */
export interface Pool {
  /** Requests that find none free wait for their turn, until they are cancelled. */
  acquire(options: SendOptions): Connection | Promise<Connection>;
  release(connection: Connection): void;
  discard(connection: Connection): void;
  discardIdle(): void;
}

// undici's own Pool cannot tell whether a request went out on a reused socket, and a safe resend depends on that.
export function createPool(origin: string, maxConnections: number): Pool {
  /** The longest unused comes first. Taking from the end lets those that are not needed grow old. */
  const idle: Connection[] = [];
  const waiting = new FairQueue<(connection: Connection | Promise<Connection>) => void>();
  const sessions: TlsSessions = { latest: undefined };
  let connections = 0;
  let handshakes = 0;
  let isWatchingSpares = false;

  function take(): Connection | Promise<Connection> | undefined {
    return idle.pop() ?? (connections < maxConnections && handshakes < MAX_HANDSHAKES ? open() : undefined);
  }

  async function open(): Promise<Connection> {
    connections++;
    const onHandshakeEnd = holdHandshakeSlot();
    try {
      return await openConnection(origin, { sessions, onHandshakeEnd, onSocketClose: discardIfIdle });
    } catch (error) {
      connections--;
      onHandshakeEnd();
      serveWaitingSoon();
      throw error;
    }
  }

  /** Returns the function that frees the slot early. Only the first freeing counts. */
  function holdHandshakeSlot(): () => void {
    let isHeld = true;
    const free = (): void => {
      if (!isHeld) return;
      isHeld = false;
      handshakes--;
      clearTimeout(timer);
      serveWaitingSoon();
    };
    const timer = setTimeout(free, HANDSHAKE_SLOT_MS);
    handshakes++;
    return free;
  }

  function wait({ cancellation, queue }: SendOptions): Promise<Connection> {
    return new Promise((resolve, reject) => {
      const endQueueWait = queue?.start();
      const leave = (): void => {
        waiting.delete(lend, queue);
        unlisten();
        endQueueWait?.();
      };
      const lend = (connection: Connection | Promise<Connection>): void => {
        leave();
        resolve(connection);
      };
      const unlisten = cancellation.onCancel((reason) => {
        leave();
        reject(reason);
      });
      waiting.add(lend, queue);
    });
  }

  function serveWaiting(): void {
    while (waiting.size > 0) {
      const connection = take();
      if (!connection) return;
      waiting.shift()?.(connection);
    }
  }

  /** Requests that began together abort together. Serving at once would open a connection for each, just before its abort. */
  function serveWaitingSoon(): void {
    if (waiting.size > 0) setImmediate(serveWaiting);
  }

  function discard(connection: Connection): void {
    connections--;
    connection.destroy();
    serveWaitingSoon();
  }

  function discardIfIdle(connection: Connection): void {
    const index = idle.indexOf(connection);
    if (index !== -1) idle.splice(index, 1).forEach(discard);
  }

  function watchSpares(): void {
    if (isWatchingSpares || idle.length <= WARM_CONNECTIONS) return;
    isWatchingSpares = true;
    setTimeout(discardSpares, SPARE_IDLE_MS).unref();
  }

  function discardSpares(): void {
    const cutoffMs = performance.now() - SPARE_IDLE_MS;
    const spares = idle.slice(0, -WARM_CONNECTIONS).filter(({ releasedAtMs = 0 }) => releasedAtMs <= cutoffMs);
    idle.splice(0, spares.length).forEach(discard);
    isWatchingSpares = false;
    watchSpares();
  }

  return {
    acquire(options) {
      options.cancellation.throwIfCancelled();
      return (waiting.size === 0 && take()) || wait(options);
    },
    release(connection) {
      connection.releasedAtMs = performance.now();
      idle.push(connection);
      serveWaiting();
      watchSpares();
    },
    discard,
    discardIdle: () => idle.splice(0).forEach(discard),
  };
}
