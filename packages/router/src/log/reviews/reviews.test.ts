import { createRouter, defineDecision, memoryStore } from '@decisions/router';
import { scripted } from '@decisions/testing';
import { describe, expect, test, vi } from 'vitest';
import { outcomeOf, useFakeClock } from '../../../../../tooling/kit/fake-clock';
import { custom, failure, image, questions } from '../../../../../tooling/kit/fixtures';

useFakeClock();

const triage = defineDecision({ name: 'triage', questions, review: { auditRate: 0 } });
const sure = { refund: 0.9, team: 'billing', mood: 'calm' };
const scripts = {
  unsure: { ...sure, team: { choice: 'tech', confidence: 0.2 } },
  refuse: { ...sure, mood: { refused: true } },
  fail: 'outage',
};
const provider = () => scripted(({ state }) => scripts[String(state).split(' ')[0]] ?? sure);
const clientWith = (options = {}) => createRouter({ providers: [provider()], onError: () => {}, ...options });
async function collect(rows) {
  const found = [];
  for await (const row of rows) found.push(row);
  return found;
}

describe('the queue', () => {
  test('holds uncertain and refused calls with their whole state, which the log does not show', async () => {
    const client = clientWith();
    const long = `unsure ${'x'.repeat(100_000)}`;
    for (const state of ['plain', long, 'refuse it']) await client.run(triage, state);
    await failure(client.run(triage, 'fail'));
    await client.run(triage, 'unsure', { purpose: 'evaluation' });
    await client.run(triage, 'unsure', { review: false });

    expect(await client.reviews.pending()).toMatchObject([
      { why: 'uncertain', state: long, questions, open: ['team'], answers: { team: { choice: 'tech' } } },
      { why: 'refused', state: 'refuse it', open: ['mood'] },
    ]);
    const { rows } = await client.logs.list();
    expect(JSON.stringify(rows)).not.toMatch(/xxx|refuse it/);
    expect(await client.reviews.get(rows.at(-1).decisionId)).not.toHaveProperty('sample');
  });

  test('audits the same share of sure and of uncertain answers', async () => {
    const client = clientWith({ defaults: { review: { auditRate: 0.2 } } });
    for (let call = 0; call < 3000; call++) await client.ask({ state: call % 2 ? 'unsure' : 'plain', questions });
    const audits = await collect(client.reviews.rows('audits'));
    for (const state of ['unsure', 'plain']) {
      expect(audits.filter(({ sample }) => sample.state === state).length / 1500).toBeCloseTo(0.2, 1);
    }
    expect(new Set(audits.map(({ decisionId }) => decisionId)).size).toBe(audits.length);
  });

  test('keeps an audit until every question has a label, and pages past a skipped call', async () => {
    const client = clientWith();
    const ids = [];
    for (const _ of [1, 2, 3]) ids.push((await client.run(triage, 'plain', { review: { auditRate: 1 } })).decisionId);
    const waiting = async (query) => (await client.reviews.pending(query)).map(({ decisionId }) => decisionId);
    await client.reviews.label(ids[0], { team: 'tech' });
    expect((await client.reviews.pending({ limit: 1 }))[0].open).toEqual(['refund', 'mood']);
    await client.reviews.label(ids[0], { refund: false, mood: 'angry' });
    expect(await waiting()).toEqual(ids.slice(1));
    expect(await waiting({ after: ids[1] })).toEqual([ids[2]]);
    await client.reviews.label(ids[0], { team: null, mood: 'calm' });
    expect(await waiting()).toEqual(ids);
    expect((await client.reviews.get(ids[0])).labels).toEqual({ refund: false, mood: 'calm' });
  });

  test('counts images, and keeps none', async () => {
    const client = clientWith();
    await client.run(triage, 'unsure', { images: [image] });
    const items = await client.reviews.pending();
    expect(items[0].images).toBe(1);
    expect(JSON.stringify(items)).not.toContain(image.data);
  });

  test.each(['summary', 'none'])('a policy of logState %s refuses only a call that itself asks', async (logState) => {
    const providers = [provider()];
    const definitionsFrom = { org: 'default', agent: 'default' };
    const client = clientWith({ providers, definitionsFrom, defaults: { review: { auditRate: 1 } } });
    await client.definitions.push({ ...triage, logState: 'full' });
    await client.definitions.publish('triage', 1);
    const tenant = client.for({ org: 'acme', policy: { logState } });
    for (const asked of [{ review: {} }, { logState: 'full' }]) {
      expect(await failure(tenant.run(triage, 'unsure', asked))).toMatchObject({ code: 'decision_rejected' });
    }
    expect(providers[0].requests).toEqual([]);

    await tenant.ask({ state: 'unsure', questions });
    await tenant.run('triage', 'unsure');
    expect(await tenant.reviews.pending()).toEqual([]);
    const { rows } = await tenant.logs.list({ error: false });
    expect(rows.map(({ state }) => state)).toEqual(Array(2).fill(logState === 'none' ? undefined : { size: 6 }));
  });
});

describe('a label', () => {
  const bare = custom('bare', async () => ({
    answers: {
      refund: { value: { type: 'refused' } },
      team: { value: { type: 'choice', choice: 'tech' } },
      mood: { value: { type: 'score', score: 0 } },
    },
  }));

  test.each([
    ['an answered call', provider(), 'plain'],
    ['a failed call', provider(), 'fail'],
    ['a refusal, and answers with no probabilities', bare, 'plain'],
  ])('is checked against the question as asked, on %s that was never queued', async (_, answerer, state) => {
    const client = clientWith({ providers: [answerer] });
    const { decisionId } = await client.ask({ state, questions }).catch((error) => error);
    for (const [labels, message] of [
      [{ team: 'Billing' }, 'labels.team must be one of billing, tech, sales.'],
      [{ refund: 'yes' }, 'labels.refund must be true or false.'],
      [{ mood: 1 }, 'labels.mood must be one of calm, annoyed, angry.'],
      [{ team: 'tech', mood: undefined }, 'labels.mood must be one of calm, annoyed, angry.'],
      [{ constructor: true }, expect.stringContaining('labels.constructor is not a question of that call')],
      [{}, 'labels must have a label for at least one question.'],
    ]) {
      expect(await failure(client.reviews.label(decisionId, labels))).toMatchObject({
        code: 'decision_invalid',
        message,
      });
    }
    expect(await collect(client.reviews.rows('labelled'))).toEqual([]);
    const labels = { refund: true, team: 'sales', mood: 'angry' };
    await client.reviews.label(decisionId, labels);
    expect((await client.logs.list()).rows[0].labels).toEqual(labels);
  });

  test('takes any id and any option', async () => {
    const client = clientWith({ providers: [scripted()] });
    const odd = JSON.parse('{"__proto__":{"type":"choice","instructions":"?","options":{"__proto__":null,"b":null}}}');
    const { decisionId } = await client.ask({ state: '', questions: odd, review: {} });
    await client.reviews.label(decisionId, JSON.parse('{"__proto__":"__proto__"}'));
    expect(JSON.stringify((await client.reviews.get(decisionId)).labels)).toBe('{"__proto__":"__proto__"}');
    expect(await client.reviews.pending()).toEqual([]);
  });

  test('with overwrite off, the first of two labels stands', async () => {
    const client = clientWith();
    const { decisionId } = await client.run(triage, 'unsure');
    await Promise.all([
      client.reviews.label(decisionId, { refund: false }, { overwrite: false }),
      client.reviews.label(decisionId, { refund: true, mood: 'calm' }, { overwrite: false }),
    ]);
    expect((await client.reviews.get(decisionId)).labels).toEqual({ refund: false, mood: 'calm' });
  });

  test.each([false, true])('never crosses a tenant (row pending: %s)', async (isPending) => {
    const store = memoryStore();
    if (isPending) vi.spyOn(store, 'record').mockRejectedValue(new Error('Down'));
    const client = clientWith({ store });
    const { decisionId } = await client.run(triage, 'unsure');
    for (const other of [client.for({ org: 'other' }), client.for({ agent: 'other' })]) {
      expect(await other.reviews.pending()).toEqual([]);
      expect((await failure(other.reviews.label(decisionId, { team: 'tech' }))).code).toBe('decision_not_found');
      expect((await failure(other.reviews.get(decisionId))).code).toBe('decision_not_found');
    }
  });

  test.each(['refused', 'committed unseen', 'hung'])(
    'outlasts a write that was %s, and a failed amendment',
    async (fault) => {
      const store = memoryStore();
      const { record } = store;
      const writes = vi.spyOn(store, 'record').mockImplementation(async (entries) => {
        if (fault === 'hung') await new Promise(() => {});
        if (fault === 'committed unseen') await record(entries);
        throw new Error('Down');
      });
      vi.spyOn(store, 'amendLog').mockRejectedValueOnce(new Error('Down'));
      const client = clientWith({ store });
      const { decisionId } = await outcomeOf(client.run(triage, 'unsure'));
      await client.reviews.label(decisionId, { team: 'sales', refund: true });
      await client.reviews.label(decisionId, { team: 'billing' });
      expect((await client.reviews.get(decisionId)).labels).toEqual({ team: 'billing', refund: true });
      writes.mockRestore();
      await vi.advanceTimersByTimeAsync(20_000);
      expect((await client.logs.list()).rows).toMatchObject([{ labels: { team: 'billing', refund: true } }]);
    },
  );

  test.each([false, true])('is erased with its subject (row pending: %s)', async (isPending) => {
    const store = memoryStore();
    if (isPending) vi.spyOn(store, 'record').mockRejectedValueOnce(new Error('Down'));
    const client = clientWith({ store });
    const { decisionId } = await client.run(triage, 'unsure secret', { subject: 'ann' });
    await client.reviews.label(decisionId, { refund: true });
    await outcomeOf(client.logs.erase({ subject: 'ann' }));
    expect((await failure(client.reviews.label(decisionId, { refund: true }))).message).toContain('erased');
    await outcomeOf(client.close());
    const row = await client.reviews.get(decisionId);
    expect(row.erased).toBe(true);
    expect(JSON.stringify(row)).not.toMatch(/secret|labels/);
    expect(await client.reviews.pending()).toEqual([]);
  });

  test('outlasts a prune unless it is asked to go, and any amount of traffic in memory', async () => {
    const client = clientWith();
    const { decisionId } = await client.run(triage, 'plain');
    await client.reviews.label(decisionId, { team: 'tech' });
    for (let call = 0; call < 10_001; call++) await client.ask('plain', questions.refund, { logState: 'none' });
    const until = new Date(Date.now() + 1);
    expect(await client.logs.prune({ until })).toBe(10_000);
    expect((await client.logs.list()).rows).toMatchObject([{ decisionId }]);
    expect(await client.logs.prune({ until, labels: true })).toBe(1);
  });
});
