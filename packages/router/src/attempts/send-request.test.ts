import { createRouter } from '@decisions/router';
import { expect, test } from 'vitest';
import { hosts, jevReply, request } from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

const CALLS = 8;
const TIMEOUT_MS = 2000;

test('answers that arrive while the event loop is blocked past the timeout still count', async () => {
  const waiting = [];
  const { providers, openai } = await hosts({
    jev(response) {
      if (waiting.push(response) < CALLS) return;
      for (const each of waiting) reply(jevReply)(each);
      setImmediate(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, TIMEOUT_MS + 200));
    },
  });
  const client = createRouter({ providers });
  const results = await Promise.all(
    Array.from({ length: CALLS }, () => client.ask({ ...request, timeoutMs: TIMEOUT_MS })),
  );
  expect(results.map(({ provider }) => provider)).toEqual(Array(CALLS).fill('jev'));
  expect(openai.requests).toEqual([]);
  expect(client.health()[0]).toEqual({ provider: 'jev', state: 'closed', failures: 0 });
});
