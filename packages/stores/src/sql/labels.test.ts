// Labels, shadows and accuracy through a client, on each store. Every answer is simulated.
import { createDecisions, Decisions, memoryStore } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { postgres, sqlite } from '@decisions/stores';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../../tooling/kit/databases';
import { custom, failure } from '../../../../tooling/kit/fixtures';
import { startMember } from '../../../../tooling/kit/fleet-member';
import { calibrated, deployed, echo, refunds } from '../../../../tooling/kit/refund-traffic';

async function emptyStore(kind, context) {
  if (kind === 'memory') return memoryStore();
  const { address } = await emptyDatabase(kind, context);
  return kind === 'sqlite' ? sqlite(address.slice('sqlite:'.length)) : postgres(address);
}

/** Version 1 is live and calibrated, and version 2 is a rewording. Every call is an audit. */
async function setUp(store) {
  const definitionsFrom = { org: 'default', agent: 'default' };
  const client = createDecisions({ providers: [echo()], store, definitionsFrom, onError() {} });
  onTestFinished(client.close);
  await client.definitions.push(calibrated());
  await client.definitions.push({ ...refunds, questions: { refund: Decisions.odds('Money back?') } });
  await client.definitions.publish('refunds', 1);
  const traffic = await deployed(null);
  const send = (count, state, label, options) => traffic.send(count, state, label, { client, ...options });
  return { client, send };
}

async function labelledIds(client) {
  const ids = [];
  for await (const { decisionId } of client.reviews.rows('labelled')) ids.push(decisionId);
  return ids;
}

describe.each(['memory', ...SQL_KINDS])('%s', (kind) => {
  test('a label is checked, moves its call out of the queue, and scores the live version and its shadow', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    await client.definitions.shadow('refunds', 2, { share: 1 });
    for (let call = 0; call < 10; call++) await send(1, `${call < 2 ? 0.95 : 0.05} #${call} 0.95`, true);
    const [decisionId] = await send(1, '0.6 0.95');
    await client.close();

    expect((await failure(client.reviews.label('dec_unknown', { refund: true }))).code).toBe('decision_not_found');
    for (const labels of [{ other: true }, { refund: 'maybe' }])
      expect((await failure(client.reviews.label(decisionId, labels))).code).toBe('decision_invalid');
    expect(await client.reviews.pending()).toMatchObject([{ decisionId, why: 'audit', state: '0.6 0.95' }]);
    expect(await quality(client, 'refunds')).toMatchObject({
      groups: [{ calls: 11, coverage: 10 / 11, audited: 10, unlabelled: 1, accuracy: 0.2, errorAmongKept: 0.8 }],
      alarms: [{ kind: 'error' }],
      shadow: { questions: [{ compared: 11, agreement: 3 / 11, onlyShadowRight: 8, better: 'shadow' }] },
    });
    await client.reviews.label(decisionId, { refund: true });
    expect(await client.reviews.pending()).toEqual([]);
  });

  test('a call that cannot be labelled leaves the queue with no label, until that is undone or erased', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    const { reviews } = client;
    await client.definitions.shadow('refunds', 2, { share: 1 });
    const [id] = await send(1, '0.95 0.05', undefined, { subject: 'ann' });
    const [unqueued] = await send(1, '0.95', undefined, { review: false });
    await client.close();
    expect((await failure(reviews.markUnlabellable(unqueued))).code).toBe('decision_invalid');

    await Promise.all(['a', 'b'].map((undoKey) => reviews.markUnlabellable(id, true, { undoKey })));
    await reviews.undo(id, 'a');
    expect([await reviews.pending(), await labelledIds(client)]).toEqual([[], []]);
    vi.setSystemTime(Date.now() + 8 * 24 * 3600_000);
    const report = await quality(client, 'refunds').finally(vi.useRealTimers);
    expect(report).toMatchObject({
      alarms: [],
      groups: [{ audited: 0, unlabelled: 0, unlabellable: 1, accuracy: null }],
      shadow: { questions: [{ audited: 0, passedOver: 1 }] },
    });
    await reviews.undo(id, 'b');
    expect(await reviews.pending()).toMatchObject([{ decisionId: id }]);

    await reviews.markUnlabellable(id, true, { undoKey: 'c' });
    await client.logs.erase({ subject: 'ann' });
    expect(JSON.stringify(await reviews.get(id))).not.toMatch(/unlabellable|reviewHistory/);
    expect((await failure(reviews.undo(id, 'c'))).message).toContain('erased');
  });

  test('of two corrections that expect the same label, only one is made', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    const { reviews } = client;
    const [id] = await send(1, '0.95');
    await client.close();
    await reviews.label(id, { refund: true }, { expected: {} });
    for (const expected of [{}, { refund: null }, { refund: false }])
      await reviews.label(id, { refund: null }, { expected });
    expect((await reviews.get(id)).labels).toEqual({ refund: true });

    await Promise.all([false, null].map((refund) => reviews.label(id, { refund }, { expected: { refund: true } })));
    const { labels } = await reviews.get(id);
    expect(labels?.refund).not.toBe(true);
    for (const refund of [false, null]) {
      await reviews.label(id, { refund }, { expected: { refund: true } });
      expect((await reviews.get(id)).labels).toEqual(labels);
    }
  });

  test('undo takes back one action, and leaves what others gave', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    const { reviews } = client;
    const [id] = await send(1, '0.95');
    await client.close();
    const labelAfterUndo = (key) => reviews.undo(id, key).then(async () => (await reviews.get(id)).labels?.refund);

    await Promise.all(['a', 'b'].map((undoKey) => reviews.label(id, { refund: true }, { overwrite: false, undoKey })));
    await reviews.label(id, { refund: false }, { undoKey: 'c' });
    for (const key of ['c', 'a', 'a']) expect(await labelAfterUndo(key)).toBe(true);
    expect(await labelAfterUndo('b')).toBeUndefined();

    await reviews.label(id, { refund: true }, { undoKey: 'd' });
    await reviews.label(id, { refund: true });
    expect(await labelAfterUndo('d')).toBe(true);
    expect(await reviews.get(id)).not.toHaveProperty('reviewHistory');
  });

  test.for(['refused', 'committed unseen'])(
    'a label given straight after the call outlasts a write that was %s',
    async (fault, context) => {
      const store = await emptyStore(kind, context);
      const { client, send } = await setUp(store);
      await client.credits.add(10);
      const { record } = store;
      const writes = vi.spyOn(store, 'record').mockImplementation(async (entries) => {
        if (fault === 'committed unseen') await record(entries);
        throw new Error('Down');
      });
      const ids = await send(3, '0.95', false);
      writes.mockRestore();
      await client.close();

      const other = createDecisions({ store });
      onTestFinished(other.close);
      expect((await labelledIds(other)).sort()).toEqual(ids.sort());
      expect([await other.reviews.pending(), await other.credits.balance()]).toEqual([[], 7]);
    },
  );

  test('no label is lost when many calls are labelled as they return', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    const ids = await Promise.all(Array.from({ length: 20 }, () => send(3, '0.95', true)));
    await client.close();
    expect((await labelledIds(client)).sort()).toEqual(ids.flat().sort());
  });

  test('labels never cross an org or an agent', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    const acme = client.for({ org: 'acme' });
    const [labelled] = await send(1, '0.95', true, { client: acme });
    const [waiting] = await send(1, '0.95', undefined, { client: acme });
    for (const other of [client, acme.for({ agent: 'other' })]) {
      for (const decisionId of [labelled, waiting]) {
        expect((await failure(other.reviews.label(decisionId, { refund: false }))).code).toBe('decision_not_found');
        expect((await failure(other.reviews.get(decisionId))).code).toBe('decision_not_found');
      }
      expect([await other.reviews.pending(), await labelledIds(other)]).toEqual([[], []]);
      expect((await quality(other, 'refunds')).groups).toEqual([]);
    }
    await client.logs.erase({ everything: true });
    await client.logs.prune({ until: new Date(Date.now() + 1), labels: true });
    expect((await quality(acme, 'refunds')).groups).toMatchObject([{ audited: 1, unlabelled: 1, accuracy: 1 }]);
  });

  test('an erasure takes its subject out of the labels, the queue, the figures and the shadows', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    await client.definitions.shadow('refunds', 2, { share: 1 });
    const others = await send(1, '0.95', true, { subject: 'bob' });
    const [labelled] = await send(1, '0.95 secret 0.05', false, { subject: 'ann' });
    await send(1, '0.95 secret 0.05', undefined, { subject: 'ann' });
    await client.close();
    expect(await client.logs.erase({ subject: 'ann' })).toBe(4);

    expect([await client.reviews.pending(), await labelledIds(client)]).toEqual([[], others]);
    expect(JSON.stringify(await client.reviews.get(labelled))).not.toMatch(/secret|labels|"ann"/);
    expect((await failure(client.reviews.label(labelled, { refund: true }))).message).toContain('erased');
    expect(await quality(client, 'refunds')).toMatchObject({
      groups: [{ calls: 1, audited: 1, unlabelled: 0, accuracy: 1 }],
      shadow: { questions: [{ compared: 1, differences: [] }] },
    });
  });

  test('a prune spares labels until it is asked for them, but not one that was taken back', async (context) => {
    const { client, send } = await setUp(await emptyStore(kind, context));
    const [kept, takenBack] = await send(2, '0.95', true);
    await client.reviews.label(takenBack, { refund: null });
    await send(1, '0.95');
    const until = new Date(Date.now() + 1);
    expect([await client.logs.prune({ until }), await labelledIds(client)]).toEqual([2, [kept]]);
    expect((await client.reviews.get(kept)).sample.state).toBe('0.95');
    expect([await client.logs.prune({ until, labels: true }), await labelledIds(client)]).toEqual([1, []]);
  });
});

test.for(SQL_KINDS)('%s: four processes label the same calls at once, and lose none', async (kind, context) => {
  const { address } = await emptyDatabase(kind, context);
  const members = ['a', 'b', 'c', 'd'];
  const questions = Object.fromEntries(members.map((id) => [id, Decisions.odds(`Is it ${id}?`)]));
  const answers = Object.fromEntries(members.map((id) => [id, { value: { type: 'odds', odds: 0.9 } }]));
  const client = createDecisions({ providers: [custom('simulated', async () => ({ answers }))], store: address });
  onTestFinished(client.close);
  const ask = () => client.ask({ state: 'text', questions, review: { auditRate: 1 } });
  await Promise.all(Array.from({ length: 30 }, ask));

  const fleet = members.map((id) =>
    startMember(address, {
      prepare: 'const items = await client.reviews.pending();',
      // Waiting for each other's labels keeps them on the same call. If one is lost, they wait until the test times out.
      work: `for (const { decisionId } of items) {
        await client.reviews.label(decisionId, { ${id}: true });
        while (Object.keys((await client.reviews.get(decisionId)).labels).length < 4) await sleep(1);
      }`,
    }),
  );
  await Promise.all(fleet.map(({ ready }) => ready));
  for (const member of fleet) member.go();
  expect(await Promise.all(fleet.map(({ finished }) => finished))).toMatchObject(Array(4).fill({ code: 0 }));

  const { rows } = await client.logs.list();
  expect(rows.map(({ labels }) => labels)).toEqual(Array(30).fill({ a: true, b: true, c: true, d: true }));
  expect(await client.reviews.pending()).toEqual([]);
});
