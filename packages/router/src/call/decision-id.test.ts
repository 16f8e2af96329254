import { createRouter } from '@decisions/router';
import { expect, onTestFinished, test, vi } from 'vitest';
import { custom, oddsReply, oneQuestion } from '../../../../tooling/kit/fixtures';

test('calls in one millisecond each have an id, a row and a charge of their own', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2027, 0, 1, 0, 0, 0, 7) });
  onTestFinished(() => void vi.useRealTimers());
  const client = createRouter({ providers: [custom('mine', async () => oddsReply())] });
  const results = await Promise.all(Array.from({ length: 600 }, () => client.ask(oneQuestion)));
  const ids = results.map(({ decisionId }) => decisionId);
  expect(new Set(ids).size).toBe(600);
  expect(ids.filter((id) => !/^dec_[\da-z]{9}[\da-f]{20}$/.test(id))).toEqual([]);
  const { rows } = await client.logs.list({ limit: 1 });
  expect(rows).toMatchObject([{ at: '2027-01-01T00:00:00.007Z' }]);
  expect(await client.logs.usage({ since: new Date(Date.UTC(2027, 0, 1)) })).toMatchObject([{ calls: 600 }]);
});
