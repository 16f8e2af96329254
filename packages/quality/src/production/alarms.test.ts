import { createDecisions, Decisions, memoryStore } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { expect, test, vi } from 'vitest';
import { calibrated, deployed, echo, refunds, seedDraws } from '../../../../tooling/kit/refund-traffic';

const kinds = async (client, options?) => (await quality(client, 'refunds', options)).alarms.map(({ kind }) => kind);
const reworded = { ...calibrated(), questions: { refund: Decisions.odds('Money back?') } };

async function publish(client, definition) {
  await client.definitions.publish('refunds', (await client.definitions.push(definition)).version);
}

async function batch(client, decision, rows: number, options?) {
  for await (const { error } of client.batch(decision, Array(rows).fill('0.95'), options))
    expect(error).toBeUndefined();
}

test.each([
  ['an unstored draft', { ...reworded, calibration: undefined }, {}],
  ['the same words, with no calibration', refunds, {}],
  ['another provider', 'refunds', { provider: 'spare' }],
])('the error alarm outlasts a long batch of %s', async (_, decision, options) => {
  const client = createDecisions({ providers: [echo(), { ...echo(), id: 'spare' }], onError() {} });
  const { sendNew } = await deployed(null);
  await publish(client, calibrated());
  await sendNew(40, '0.95', false, { client });
  await batch(client, decision, 1100, options);
  const { alarms, groups } = await quality(client, 'refunds');
  expect(alarms[0]).toMatchObject({ kind: 'error', provider: 'echo', version: 1 });
  expect(groups.at(-1)).toMatchObject({ version: 1, provider: 'echo', live: true, audited: 40 });
});

test("a draft's batch hides no model or coverage alarm either", async () => {
  const { client, provider, sendNew } = await deployed(calibrated({ coverage: 0.9 }));
  await sendNew(60, '0.6');
  provider.reports = 'echo-2';
  await sendNew(5, '0.6');
  await batch(client, { ...refunds, questions: reworded.questions }, 1100);
  expect(await kinds(client)).toEqual(['model', 'coverage']);
});

test.each([
  ['reworded', reworded],
  ['uncalibrated', refunds],
])("a handle's error alarm outlasts one that is %s, until that has run alone for a week", async (_, draft) => {
  const { client, sendNew } = await deployed(null);
  await sendNew(40, '0.95', false, { decision: calibrated(), at: '2030-01-01' });
  for (let day = 2; day <= 9; day++) {
    expect(await kinds(client)).toContain('error');
    await sendNew(3, '0.95', true, { decision: draft, at: `2030-01-0${day}` });
  }
  expect(await kinds(client)).not.toContain('error');
});

test('evidence and alarms carry over to a version that changes only the rate, and not to a rewording', async () => {
  const { client, sendNew } = await deployed();
  await sendNew(40, '0.95', false);
  const { alarms } = await quality(client, 'refunds');
  await publish(client, { ...calibrated(), review: { auditRate: 0.01 } });
  expect(await quality(client, 'refunds')).toMatchObject({ alarms, groups: [{ live: true, audited: 40 }] });

  await sendNew(1, '0.95', undefined, { review: { auditRate: 0 } });
  expect(await quality(client, 'refunds')).toMatchObject({
    alarms: [{ kind: 'error', version: 2, raisedAt: alarms[0].raisedAt }],
    groups: [
      { version: 2, live: true, calls: 1, audited: 40, carriedOver: 40, days: [{ audited: 0 }] },
      { version: 1, live: false, calls: 40, audited: 40, carriedOver: 0 },
    ],
  });

  await publish(client, { ...reworded, calibration: undefined });
  await sendNew(1, '0.95');
  expect(await quality(client, 'refunds')).toMatchObject({ alarms: [], groups: [{ audited: 0 }, {}, {}] });
});

test('labels of the next version end an alarm that carried over', async () => {
  const { client, sendNew } = await deployed();
  await sendNew(10, '0.95', false);
  await publish(client, { ...calibrated(), retries: 1 });
  await sendNew(250, '0.95', true);
  expect(await kinds(client)).toEqual([]);
});

test("a version for another model or provider ends the alarm, though it keeps the old one's calibration", async () => {
  const { client, provider, sendNew } = await deployed();
  await sendNew(10, '0.95', false, { at: '2030-01-01' });
  await publish(client, { ...calibrated(), provider: 'spare' });
  expect(await kinds(client)).toEqual([]);
  const calibration = [calibrated(), calibrated({ model: 'echo-2' })].flatMap((each) => each.calibration);
  await publish(client, { ...refunds, calibration });
  provider.reports = 'echo-2';
  await sendNew(1, '0.95', true, { at: '2030-01-02' });
  expect(await kinds(client)).toEqual([]);
});

test('alarms are the same in every period', async () => {
  const { client, sendNew } = await deployed();
  await sendNew(10, '0.95', false, { at: '2030-01-02T06:00Z' });
  await sendNew(2, '0.95', true, { at: '2030-01-02T18:00Z' });
  const { alarms } = await quality(client, 'refunds');
  const [before, noon, after] = ['2030-01-01', '2030-01-02T12:00Z', '2030-01-05'].map((at) => new Date(at));
  expect(alarms).toHaveLength(1);
  for (const [period, calls] of [[{ until: before }], [{ since: after }], [{ since: noon }, 2], [{ until: noon }, 10]])
    expect(await quality(client, 'refunds', period)).toMatchObject({
      alarms,
      groups: calls ? [{ calls, audited: calls }] : [],
    });
});

test('failing rings while most recent calls fail, and not for a few', async () => {
  const { client, sendNew } = await deployed();
  const fail = async (count: number) => {
    for (let call = 0; call < count; call++) await client.run('refunds', 'fail').catch(() => {});
  };
  await fail(3);
  expect(await kinds(client)).toEqual([]);
  await sendNew(100, '0.95');
  await fail(3);
  expect(await kinds(client)).toEqual([]);
  await fail(80);
  expect((await quality(client, 'refunds')).alarms).toMatchObject([{ kind: 'failing', calls: 50, failed: 50 }]);
  await sendNew(30, '0.95');
  expect(await kinds(client)).toEqual([]);
});

test('stale rings once audits have waited a week, and ends when they are labelled', async () => {
  const { client, sendNew } = await deployed();
  const waiting = await sendNew(3, '0.95', undefined, { at: '2030-01-01' });
  await sendNew(1, 'refuse');
  await sendNew(1, '0.6', undefined, { review: { auditRate: 0 } });
  await sendNew(2, '0.95', undefined, { at: '2030-01-07' });
  expect(await kinds(client)).toEqual([]);
  vi.setSystemTime('2030-01-09');
  expect((await quality(client, 'refunds', { since: new Date('2030-01-05') })).alarms).toMatchObject([
    { kind: 'stale', audits: 3, oldestAt: '2030-01-01T00:00:00.000Z' },
  ]);
  for (const id of waiting) await client.reviews.label(id, { refund: true });
  expect(await kinds(client)).toEqual([]);
});

test.each([{}, { cache: { ttlSeconds: 60 } }])('repeats are one piece of evidence: %o', async (options) => {
  const { client, send } = await deployed();
  for (const state of ['0.95', '0.96', '0.97']) await send(100, state, true, options);
  await send(100, '0.98', false, options);
  expect(await quality(client, 'refunds')).toMatchObject({
    alarms: [],
    groups: [{ audited: 4, repeats: 396, accuracy: 0.75, firm: false, days: [{ audited: 4, firm: false }] }],
  });
});

test('audits with no rate in their rows are weighed by the share of calls that were drawn', async () => {
  const store = memoryStore();
  const withoutRates = {
    ...store,
    record: (entries) => store.record(entries.map(({ row: { auditRate, ...row }, ...rest }) => ({ row, ...rest }))),
  };
  const [old, client] = [withoutRates, store].map((each) => createDecisions({ providers: [echo()], store: each }));
  const { sendNew } = await deployed(null);
  seedDraws(1);
  await sendNew(600, '0.95', true, { client: old, decision: refunds, review: { auditRate: 0.1 } });
  await sendNew(200, '0.95', false, { client, decision: refunds });
  expect((await quality(client, 'refunds')).groups).toMatchObject([{ calls: 800, accuracy: expect.closeTo(0.75, 6) }]);
});

test('a prune shortens the period, and what it spared changes no figure or alarm', async () => {
  const { client, sendNew } = await deployed(calibrated({ coverage: 0.8 }));
  for (const at of ['2030-01-01', '2030-01-03']) {
    for (let round = 0; round < (at === '2030-01-01' ? 200 : 20); round++) {
      await sendNew(4, '0.95', undefined, { at, review: { auditRate: 0 } });
      await sendNew(1, '0.6', false, { review: { auditRate: 0 } });
    }
  }
  await client.logs.prune({ until: new Date('2030-01-02') });
  expect(await quality(client, 'refunds')).toMatchObject({
    period: { since: expect.stringMatching(/^2030-01-0[12]/), until: null, shortened: 'rows_removed' },
    alarms: [],
    groups: [{ calls: 100, coverage: 0.8 }],
  });
  expect((await quality(client, 'refunds', { since: new Date('2030-01-03') })).period.shortened).toBeNull();
  expect((await quality(client, 'refunds', { until: new Date('2030-01-01T00:00:00.001Z') })).groups).toEqual([]);
});

test('eviction from the memory store biases nothing', { timeout: 60_000 }, async () => {
  const { client, send } = await deployed({ ...calibrated(), review: { auditRate: 0 } });
  for (let round = 0; round < 3000; round++) {
    await send(4, '0.95');
    await send(1, '0.6');
  }
  expect(await quality(client, 'refunds')).toMatchObject({
    period: { shortened: 'rows_removed' },
    groups: [{ coverage: expect.closeTo(0.8, 2) }],
  });
});

test('erased calls are counted, and left out', async () => {
  const { client, sendNew } = await deployed();
  await sendNew(5, '0.95', true);
  await sendNew(7, '0.95', true, { subject: 'ann' });
  await client.logs.erase({ subject: 'ann' });
  expect(await quality(client, 'refunds')).toMatchObject({ erased: 7, groups: [{ calls: 5, audited: 5 }] });
});
