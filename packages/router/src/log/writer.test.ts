import { DecisionError, memoryStore } from '@decisions/router';
import { describe, expect, test, vi } from 'vitest';
import { answers, cast, outcomeOf, useFakeClock } from '../../../../tooling/kit/fake-clock';
import { oneQuestion } from '../../../../tooling/kit/fixtures';

useFakeClock();

describe('a row that the store will not take', () => {
  function setUp() {
    const store = memoryStore();
    const onError = vi.fn();
    const refused = new Set(['odd']);
    const record = (entries) =>
      entries.some(({ row }) => refused.has(row.org)) ? Promise.reject(new Error('No')) : store.record(entries);
    const { client } = cast({ a: answers() }, { store: { ...store, record }, onError });
    /** Whether the call's row was in the store when it returned. */
    const isWrittenFirst = async (org) => {
      const { decisionId } = await client.for({ org }).ask(oneQuestion);
      return (await store.readLog({ org, decisionId }, { limit: 1 })).length === 1;
    };
    return { client, onError, refused, isWrittenFirst };
  }

  test('holds up no other call, later or at the same time', async () => {
    const { isWrittenFirst } = setUp();
    for (const org of ['odd', 'even', 'even']) expect(await isWrittenFirst(org)).toBe(org !== 'odd');
    const orgs = Array.from({ length: 50 }, (_, index) => (index === 17 ? 'odd' : 'even'));
    expect(await Promise.all(orgs.map(isWrittenFirst))).toEqual(orgs.map((org) => org !== 'odd'));
  });

  test('is set aside, reported once, fails one close promptly, and lands when the store relents', async () => {
    const { client, onError, refused, isWrittenFirst } = setUp();
    await client.for({ org: 'odd' }).credits.add(1);
    for (const org of ['odd', 'even']) await isWrittenFirst(org);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(onError.mock.calls.map(([{ message }]) => message)).toEqual([
      expect.stringContaining('will be retried'),
      expect.stringMatching(/dec_\w+, which is set aside/),
    ]);
    const startedMs = performance.now();
    expect(await outcomeOf(client.close())).toBeInstanceOf(DecisionError);
    expect(await outcomeOf(client.close())).toBeUndefined();
    expect(performance.now() - startedMs).toBe(1000);
    refused.clear();
    await vi.advanceTimersByTimeAsync(11_000);
    expect(await client.for({ org: 'odd' }).credits.balance()).toBe(0.998);
  });
});

test.each([new DecisionError('decision_disabled', 'No right to update.'), new Error('No right to update.')])(
  'when the label of a pending row is refused (%#), only the label fails',
  async (refusal) => {
    const store = memoryStore();
    const record = vi.fn(store.record).mockRejectedValueOnce(new Error('Down'));
    const onError = vi.fn();
    const amendLog = () => Promise.reject(refusal);
    const { client, ask } = cast({ a: answers() }, { store: { ...store, record, amendLog }, onError });
    await client.credits.add(1);
    await client.reviews.label((await ask()).decisionId, { yes: true });
    await vi.advanceTimersByTimeAsync(5000);
    expect(onError.mock.lastCall[0].message).toContain('No right to update');
    expect([(await ask()).actions, await outcomeOf(client.close())]).toEqual([0.002, undefined]);
    expect(await client.credits.balance()).toBe(0.996);
  },
);
