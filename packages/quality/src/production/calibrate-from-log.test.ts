import { createDecisions, Decisions, memoryStore } from '@decisions/sdk';
import { calibrate, calibrateFromLog } from '@decisions/sdk/quality';
import { expect, test } from 'vitest';
import { deployed, echo, refunds, seedDraws } from '../../../../tooling/kit/refund-traffic';

test('it finds what calibrate finds on the audits, ignores other labels, and asks no provider', async () => {
  const { client, provider, sendNew: send } = await deployed(refunds);
  await send(75, { text: '0.95' }, true);
  await send(75, { text: '0.05' }, false);
  await send(40, { text: '0.9' }, false);
  await send(1, { text: 'refuse' }, true);
  await send(30, { text: '0.99' }, false, { review: false });
  await send(30, { text: '0.99' });
  const { asked } = provider;
  const { decision, findings, warnings } = await calibrateFromLog(client, 'refunds');
  expect([provider.asked, warnings]).toEqual([asked, []]);
  expect(findings).toMatchObject([{ outcome: 'found', kept: 150, labels: 190, shapes: ['{text}'] }]);

  const examples = Array.from({ length: 190 }, (_, at) => ({
    state: { text: `${at < 75 ? 0.95 : at < 150 ? 0.05 : 0.9} #${at}` },
    labels: { refund: at < 75 },
  }));
  expect(decision).toEqual((await calibrate(client, 'refunds', examples)).decision);
  const { answers } = await client.run(decision, { text: '0.9' });
  expect(answers.refund).toMatchObject({ calibrated: true, uncertain: true });
});

test('audits that were passed over can neither give a threshold nor rule one out', async () => {
  for (const label of [true, false]) {
    const { client, sendNew: send } = await deployed(refunds);
    await send(label ? 30 : 600, '0.95');
    await send(label ? 150 : 30, '0.95', label);
    const { decision, findings, warnings } = await calibrateFromLog(client, 'refunds');
    expect(findings).toMatchObject([{ outcome: 'undecided' }]);
    expect(decision.calibration).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining('have no label though later ones do')]);
  }
});

test('another wording is left out, and another version of the same wording is named', async () => {
  const { client, sendNew: send } = await deployed(refunds);
  await send(120, '0.95', true);
  await client.definitions.push({ ...refunds, questions: { refund: Decisions.odds('Money back?') } });
  await expect(calibrateFromLog(client, 'refunds', { version: 2 })).rejects.toThrow(/no labelled audits.*other words/);

  await send(20, '0.95', false, { version: 2 });
  await client.definitions.push({ ...refunds, retries: 1 });
  expect(await calibrateFromLog(client, 'refunds', { version: 3 })).toMatchObject({
    decision: { retries: 1 },
    findings: [{ outcome: 'found', labels: 120 }],
    warnings: [expect.stringMatching(/Left out 20 .* other words/), expect.stringContaining('calls to version 1')],
  });
});

test('models are never mixed, and a later model, an unnamed one and mixed shapes are told', async () => {
  const { client, provider, sendNew: send } = await deployed(refunds);
  await send(120, '0.95', true, { at: '2030-01-01' });
  provider.reports = undefined;
  await send(2, '0.95', false);
  provider.reports = 'echo-2';
  await send(4, '0.95', false, { at: '2030-01-02' });
  await send(1, { text: '0.95' }, false);
  expect(await calibrateFromLog(client, 'refunds')).toMatchObject({
    findings: [
      { model: 'echo-1', outcome: 'found', labels: 120 },
      { model: 'echo-2', outcome: 'undecided', labels: 5 },
    ],
    warnings: ['did not say which model', 'since answered refund with echo-2', '2 shapes'].map((text) =>
      expect.stringContaining(text),
    ),
  });
  const recent = await calibrateFromLog(client, 'refunds', { since: new Date('2030-01-02') });
  expect(recent.findings).toMatchObject([{ model: 'echo-2' }]);
});

test('only the latest host of a model counts', async () => {
  const { sendNew: send } = await deployed(null);
  const store = memoryStore();
  const [staging, live] = ['staging', 'live'].map((host) =>
    createDecisions({ providers: [echo(`https://${host}.example`)], store }),
  );
  await send(120, '0.95', true, { client: staging, decision: refunds });
  await staging.close();
  await send(3, '0.95', true, { client: live, decision: refunds });
  expect(await calibrateFromLog(live, refunds)).toMatchObject({
    findings: [{ outcome: 'undecided', labels: 3, source: 'https://live.example' }],
    warnings: [expect.stringMatching(/Left out 120 .* another host/)],
  });
});

test("another tenant's labels do not count, and options are checked", async () => {
  const { client, sendNew: send } = await deployed(refunds);
  const acme = client.for({ org: 'acme' });
  await send(5, '0.95', true, { client: acme });
  expect(await calibrateFromLog(acme, 'refunds')).toMatchObject({ findings: [{ labels: 5 }], warnings: [] });
  await expect(calibrateFromLog(client, 'refunds')).rejects.toThrow('no labelled audits');
  await expect(calibrateFromLog(acme, 'refunds', { maxError: 5 })).rejects.toThrow('options.maxError');
  await expect(calibrateFromLog(acme, refunds, { version: 1 })).rejects.toThrow('options.version');
});

test('easy calls that are audited more often give no guarantee that the traffic lacks', async () => {
  const { client, sendNew: send } = await deployed(refunds);
  seedDraws(1);
  await send(1000, '0.95', true);
  // A fifth of all the calls are wrong, but under 2% of the audits.
  await send(250, '0.95', false, { review: { auditRate: 0.05 } });
  expect(await calibrateFromLog(client, 'refunds')).toMatchObject({
    findings: [{ threshold: null }],
    warnings: [expect.stringContaining('several rates')],
  });
});

test('the labels that a prune spared are left out', async () => {
  const { client, sendNew: send } = await deployed(refunds);
  await send(100, '0.95', undefined, { at: '2030-01-01' });
  await send(150, '0.95', true);
  await send(3, '0.95', true, { at: '2030-01-03' });
  await client.logs.prune({ until: new Date('2030-01-02') });
  expect(await calibrateFromLog(client, 'refunds')).toMatchObject({
    findings: [{ outcome: 'undecided', labels: 3 }],
    warnings: [expect.stringContaining('pruned')],
  });
});
