import { Cancellation, QueueClock } from '@decisions/protocol/internal';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { openConnection } from './connection';
import { createPool, HANDSHAKE_SLOT_MS, MAX_HANDSHAKES, SPARE_IDLE_MS, WARM_CONNECTIONS } from './pool';

vi.mock('./connection');

let opened = [];
const advance = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const stillOpen = () => opened.filter(({ destroy }) => destroy.mock.calls.length === 0);

beforeEach(() => {
  vi.useFakeTimers();
  opened = [];
  vi.mocked(openConnection).mockImplementation(async (_, events) => {
    opened.push({ events, destroy: vi.fn(events.onHandshakeEnd) });
    return opened.at(-1);
  });
});
afterEach(() => void vi.useRealTimers());

/** Asks for `count` connections. Each borrower's `got` is its connection or its error, once it has one. */
function borrow(pool, count) {
  return Array.from({ length: count }, () => {
    const cancellation = new Cancellation();
    const queue = new QueueClock();
    const borrower = { queue, abort: () => cancellation.cancel('gone'), got: undefined };
    const keep = (outcome) => Object.assign(borrower, { got: outcome });
    Promise.resolve(pool.acquire({ cancellation, queue })).then(keep, keep);
    return borrower;
  });
}

test('past the bound, requests wait in order, leave on abort, and tally their wait', async () => {
  const pool = createPool('origin', 1);
  const [first, leaver, second, third] = borrow(pool, 4);
  await advance(100);
  leaver.abort();
  await advance(100);
  expect([leaver.got, second.got]).toEqual(['gone', undefined]);

  pool.release(first.got);
  await advance(100);
  expect([second.got, third.got]).toEqual([opened[0], undefined]);

  pool.discard(second.got);
  const [latecomer] = borrow(pool, 1);
  await advance();
  expect([third.got, latecomer.got, opened.length]).toEqual([opened[1], undefined, 2]);
  await advance(100);
  expect([first, leaver, second, third].map(({ queue }) => queue.waitedMs)).toEqual([0, 100, 200, 300]);
});

test('handshakes take turns, and one that hangs gives up its turn', async () => {
  const borrowers = borrow(createPool('origin', 1000), 1000);
  await advance();
  expect(opened).toHaveLength(MAX_HANDSHAKES);
  opened[0].events.onHandshakeEnd();
  opened[0].events.onHandshakeEnd();
  await advance(10);
  expect(opened).toHaveLength(MAX_HANDSHAKES + 1);
  await advance(HANDSHAKE_SLOT_MS - 5);
  expect(opened).toHaveLength(2 * MAX_HANDSHAKES + 1);
  expect(borrowers[0].queue.waitedMs).toBe(0);
  expect(borrowers[MAX_HANDSHAKES + 1].queue.waitedMs).toBeGreaterThanOrEqual(HANDSHAKE_SLOT_MS);
});

test('a burst that aborts one request after another opens no connection on the way', async () => {
  const pool = createPool('origin', 2);
  const borrowers = borrow(pool, 20);
  await advance();
  for (const borrower of borrowers) {
    if (borrower.got) pool.discard(borrower.got);
    borrower.abort();
    await Promise.resolve();
  }
  await advance();
  expect(opened).toHaveLength(2);
});

test('a connection that cannot be made, or that closes while idle, gives back its place', async () => {
  const pool = createPool('origin', 1);
  vi.mocked(openConnection).mockRejectedValueOnce('bad proxy');
  const [failed, next] = borrow(pool, 2);
  await advance(1);
  expect([failed.got, next.got]).toEqual(['bad proxy', opened[0]]);
  pool.release(next.got);
  opened[0].events.onSocketClose(opened[0]);
  const [last] = borrow(pool, 1);
  await advance();
  expect(stillOpen()).toEqual([last.got]);
  expect(opened).toHaveLength(2);
});

test('after a burst, connections in use and a few more are kept, and the rest closed', async () => {
  const pool = createPool('origin', 100);
  const use = async (count) => {
    const borrowers = borrow(pool, count);
    await advance(SPARE_IDLE_MS / 4);
    for (const { got } of borrowers) pool.release(got);
  };
  await use(100);
  for (let round = 0; round < 9; round++) {
    await use(20);
    await advance(10);
  }
  expect([opened.length, stillOpen().length <= 20 + WARM_CONNECTIONS]).toEqual([100, true]);
  await advance(2 * SPARE_IDLE_MS);
  expect(stillOpen()).toHaveLength(WARM_CONNECTIONS);
  expect(vi.getTimerCount()).toBe(0);
});
