import { createDecisions, Decisions, defineDecision } from '@decisions/sdk';
import { calibrateFromLog, quality } from '@decisions/sdk/quality';
import { expect, test } from 'vitest';
import { calibrated, deployed, echo, refunds } from '../../../../tooling/kit/refund-traffic';

const kinds = async (client, options?) => (await quality(client, 'refunds', options)).alarms.map(({ kind }) => kind);

test('only audited labels count, and no provider is asked', async () => {
  const { client, provider, sendNew: send } = await deployed();
  await send(36, '0.95', true);
  const [, second] = await send(2, '0.95', false);
  await send(2, '0.6', false);
  await send(1, 'refuse', true);
  await send(3, '0.95');
  await send(10, '0.6', false, { review: { auditRate: 0 } });
  await send(10, '0.95', false, { review: false });
  await send(10, '0.95', false, { purpose: 'evaluation' });
  const { asked } = provider;

  const report = await quality(client, 'refunds');
  expect(provider.asked).toBe(asked);
  expect(JSON.parse(JSON.stringify(report))).toEqual(report);
  expect(report).toMatchObject({ name: 'refunds', version: 1, shadow: null });
  const figures = {
    calls: 64,
    refused: 1,
    coverage: 51 / 64,
    audited: 40,
    unlabelled: 3,
    passedOver: 0,
    accuracy: 0.9,
    interval: [expect.closeTo(0.7634, 4), expect.closeTo(0.9721, 4)],
    errorAmongKept: 2 / 38,
    errorBound: expect.closeTo(0.1566, 3),
    firm: false,
  };
  expect(report.groups).toMatchObject([
    { question: 'refund', version: 1, provider: 'echo', model: 'echo-1', live: true, ...figures },
  ]);
  expect(report.groups[0]?.confusions).toMatchObject([
    { label: false, answer: true, count: 4, decisionIds: [expect.any(String), expect.any(String), second] },
  ]);
});

test('audits that were passed over widen the figures, and count as right for the alarm', async () => {
  const { client, sendNew: send } = await deployed();
  for (let round = 0; round < 12; round++) {
    await send(24, '0.95');
    await send(1, '0.95', false);
  }
  const { alarms, groups } = await quality(client, 'refunds');
  expect(alarms).toEqual([]);
  expect(groups).toMatchObject([{ audited: 12, passedOver: 288, errorBound: 1, firm: false }]);
  expect(groups[0]?.interval?.[1]).toBeGreaterThan(0.96);
});

test('audits that cannot be labelled have their own count, and widen the figures as if passed over', async () => {
  const figuresAfter = async (isMarked: boolean) => {
    const { client, sendNew: send } = await deployed();
    if (!isMarked) await send(20, '0.95');
    await send(80, '0.95', true);
    if (isMarked) for (const id of await send(20, '0.95')) await client.reviews.markUnlabellable(id);
    const calibration = await calibrateFromLog(client, 'refunds');
    return { ...(await quality(client, 'refunds')).groups[0], outcome: calibration.findings[0]?.outcome };
  };
  const { interval, errorBound, outcome } = await figuresAfter(false);
  expect(errorBound).toBeGreaterThan(0.2);
  expect(outcome).not.toBe('found');
  const counts = { audited: 80, unlabelled: 0, passedOver: 0, unlabellable: 20 };
  expect(await figuresAfter(true)).toMatchObject({ ...counts, interval, errorBound, outcome, firm: false });
});

test('the error alarm rings, is not ended by unlabelled audits, and ends when the mistakes do', async () => {
  const { client, sendNew: send } = await deployed();
  await send(10, '0.95', false);
  expect((await quality(client, 'refunds')).alarms).toMatchObject([
    { kind: 'error', question: 'refund', version: 1, maxError: 0.05, message: expect.stringContaining('target of 5%') },
  ]);
  const waiting = await send(250, '0.95');
  expect(await kinds(client)).toEqual(['error']);
  for (const id of waiting) await client.reviews.label(id, { refund: true });
  expect(await kinds(client)).toEqual([]);
});

test('mistakes among uncertain answers raise no error alarm', async () => {
  const { client, sendNew: send } = await deployed();
  await send(20, '0.6', false);
  expect(await kinds(client)).toEqual([]);
});

test('alarms concern the current version, through a publish and a rollback', async () => {
  const { client, sendNew: send } = await deployed();
  await send(10, '0.95', false);
  await client.definitions.push(calibrated({ threshold: 0.85 }));
  await client.definitions.publish('refunds', 2);
  expect(await kinds(client)).toEqual([]);
  await send(5, '0.95', true);
  expect((await quality(client, 'refunds')).groups).toMatchObject([
    { version: 2, live: true, accuracy: 1 },
    { version: 1, live: false, accuracy: 0 },
  ]);
  await client.definitions.publish('refunds', 1);
  expect(await kinds(client)).toEqual(['error']);
});

test('a handle is judged by its present wording and threshold', async () => {
  const { client, sendNew: send } = await deployed(null);
  await send(10, '0.95', false, { decision: calibrated() });
  expect(await kinds(client)).toEqual(['error']);
  await send(1, '0.99', true, { decision: calibrated({ threshold: 0.95 }) });
  expect(await kinds(client)).toEqual([]);

  const reworded = defineDecision({ ...calibrated(), questions: { refund: Decisions.odds('Money back?') } });
  await send(1, '0.99', true, { decision: reworded });
  const { alarms, groups } = await quality(client, 'refunds');
  expect(alarms).toMatchObject([{ kind: 'model', cause: 'wording', version: null }]);
  expect(groups.map(({ live, calls }) => [live, calls])).toEqual([
    [true, 1],
    [false, 11],
  ]);
});

test("a state of another shape rings the model alarm, and does not hide a handle's error alarm", async () => {
  const { client, sendNew: send } = await deployed(null);
  const decision = calibrated({ shapes: ['{text}'] });
  await send(10, { text: '0.95' }, false, { decision });
  await send(1, '0.95', true, { decision });
  expect((await quality(client, 'refunds')).alarms).toMatchObject([
    { kind: 'error' },
    { kind: 'model', cause: 'shape' },
  ]);
});

test('the model alarm rings at the first answer of another model, and ends when it is calibrated', async () => {
  const { client, provider, sendNew: send } = await deployed();
  await send(5, '0.95');
  provider.reports = 'echo-2';
  await send(1, '0.95');
  expect((await quality(client, 'refunds')).alarms).toMatchObject([{ kind: 'model', model: 'echo-2', cause: 'model' }]);
  await client.definitions.push(calibrated({ model: 'echo-2' }));
  await client.definitions.publish('refunds', 2);
  await send(1, '0.95');
  expect(await kinds(client)).toEqual([]);
});

test('the model alarm rings for another host', async () => {
  const { client, sendNew: send } = await deployed(calibrated({ source: 'https://other.example' }));
  await send(1, '0.95');
  expect((await quality(client, 'refunds')).alarms).toMatchObject([{ kind: 'model', cause: 'host' }]);
});

test('a fallback with no calibration rings the model alarm only when it answers often', async () => {
  const { sendNew: send } = await deployed(null);
  const [first, spare] = [echo(), { ...echo(), id: 'spare' }];
  const { decide } = first;
  first.decide = (request, ...rest) =>
    request.state.startsWith('0.99') ? Promise.reject(new Error('Down.')) : decide(request, ...rest);
  const client = createDecisions({ providers: [first, spare], onError() {} });
  const options = { client, decision: calibrated(), fallback: 'spare', retries: 0 };
  for (let fallbacks = 1; fallbacks <= 5; fallbacks++) {
    await send(10, '0.95', undefined, options);
    await send(1, '0.99', undefined, options);
    expect((await quality(client, 'refunds')).alarms).toMatchObject(
      fallbacks < 5 ? [] : [{ kind: 'model', provider: 'spare' }],
    );
  }
});

test('the coverage alarm compares with the calibration', async () => {
  const { client, sendNew: send } = await deployed(calibrated({ coverage: 0.8 }));
  for (let round = 0; round < 15; round++) {
    await send(3, '0.95');
    await send(1, '0.6');
  }
  expect(await kinds(client)).toEqual([]);
  await send(40, '0.6');
  expect((await quality(client, 'refunds')).alarms).toMatchObject([
    { kind: 'coverage', against: 'calibration', expected: 0.8, coverage: 0.45 },
  ]);
});

test('with no calibration, the coverage alarm compares with earlier calls, across a change of model', async () => {
  const { client, provider, sendNew: send } = await deployed({ ...refunds, calibration: [] });
  await send(100, '0.6');
  expect(await kinds(client)).toEqual([]);
  provider.reports = 'echo-2';
  await send(50, '0.95');
  expect((await quality(client, 'refunds')).alarms).toMatchObject([
    { kind: 'coverage', against: 'earlier', model: 'echo-2', expected: 0 },
  ]);
});

test('since and until choose the calls, and days split them', async () => {
  const { client, sendNew: send } = await deployed();
  await send(10, '0.95', false, { at: '2030-01-01T12:00Z' });
  await send(4, '0.95', true, { at: '2030-01-02T12:00Z' });
  const midnight = new Date('2030-01-02');
  const groupOf = async (options?) => (await quality(client, 'refunds', options)).groups[0];
  expect((await groupOf())?.days).toMatchObject([
    { day: '2030-01-01', calls: 10, accuracy: 0 },
    { day: '2030-01-02', calls: 4, accuracy: 1 },
  ]);
  expect(await groupOf({ since: midnight })).toMatchObject({ calls: 4, audited: 4 });
  expect(await groupOf({ until: midnight })).toMatchObject({ calls: 10, audited: 10 });
  expect(await kinds(client, { since: midnight })).toEqual(['error']);
});

test('a tenant sees only its own calls and labels of a shared decision', async () => {
  const { client, sendNew: send } = await deployed();
  const [acme, other] = [client.for({ org: 'acme' }), client.for({ org: 'other' })];
  await send(10, '0.95', false, { client: acme });
  await send(3, '0.95', true, { client: other });
  expect(await quality(acme, 'refunds')).toMatchObject({
    alarms: [{ kind: 'error' }],
    groups: [{ shared: true, live: true, calls: 10 }],
  });
  expect(await quality(other, 'refunds')).toMatchObject({ alarms: [], groups: [{ calls: 3, accuracy: 1 }] });
  expect(await quality(client, 'refunds')).toMatchObject({ alarms: [], groups: [] });
});

test('without definitionsFrom, a shared version is in use until a later one answers after it', async () => {
  const { client, sendNew: send } = await deployed();
  const acme = client.for({ org: 'acme' });
  const get = createDecisions().definitions.get;
  const unaware = { ...acme, definitions: { ...acme.definitions, get } };
  await send(10, '0.95', false, { client: acme });
  expect(await quality(unaware, 'refunds')).toMatchObject({ alarms: [{ kind: 'error' }], groups: [{ live: true }] });

  const publish = async (version) => {
    await client.definitions.publish('refunds', version);
    await new Promise((resolve) => setTimeout(resolve, 2));
    await send(1, '0.95', true, { client: acme });
  };
  await client.definitions.push({ ...refunds, questions: { refund: Decisions.odds('Money back?') } });
  await publish(2);
  expect(await kinds(unaware)).toEqual([]);
  await publish(1);
  expect(await kinds(unaware)).toEqual(['error']);
});

test('an unknown name or option is an error, and not a clean report', async () => {
  const client = createDecisions();
  await expect(quality(client, 'refund')).rejects.toMatchObject({ code: 'decision_not_found' });
  await expect(quality(client, 'refund', { since: '7d' } as never)).rejects.toThrow('options.since');
  await expect(quality(client, 'refund', { from: new Date() } as never)).rejects.toThrow('from');
});

test('a yes-or-no that was never calibrated keeps every answer, and its threshold says so', async () => {
  const { client, sendNew: send } = await deployed(refunds);
  await send(1, '0.5');
  expect((await quality(client, 'refunds')).groups).toMatchObject([{ coverage: 1, threshold: { threshold: 0 } }]);
});

test('a period that ends before it starts is refused', async () => {
  const { client } = await deployed();
  const period = { since: new Date('2026-02-01'), until: new Date('2026-01-01') };
  await expect(quality(client, 'refunds', period)).rejects.toMatchObject({ code: 'decision_invalid' });
});
