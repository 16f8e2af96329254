import { createDecisions, createGate, Decisions } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openPage } from '../../../../../tooling/kit/browser';
import { calibrated, deployed, echo, refunds } from '../../../../../tooling/kit/refund-traffic';
import { describeQuality } from '../../describe/quality';
import { createApp } from '../app';
import { serveConsole } from '../server';
import { shadowSection } from './shadow';

const tenant = { org: 'default', agent: 'default' };
const screensOf = (client) => {
  const app = createApp(client, tenant, 'token');
  return async (path, form) => {
    const init = form && { method: 'POST', headers: { origin: 'http://127.0.0.1' }, body: new URLSearchParams(form) };
    return (await app.request(`http://127.0.0.1/token/${path}`, init)).text();
  };
};
const textOf = (page) => page.replace(/<style>.*?<\/style>|<[^>]+>/gs, ' ').replace(/\s+/g, ' ');

test('every page shows an alarm from one shared check, and the alarm links to its wrong audits', async () => {
  const { client, send, sendNew } = await deployed();
  await sendNew(5, '0.99', true);
  await sendNew(2, '0.6', false);
  const wrong = await sendNew(12, '0.99', false);
  await send(1, '0.99', undefined, { decision: { ...refunds, name: 'other' } });
  const answers = vi.fn(client.logs.answers);
  const open = screensOf({ ...client, logs: { ...client.logs, answers } });

  for (const path of ['review', 'calls', 'usage', 'call?id=none'])
    expect(textOf(await open(path))).toContain('Alarms: refunds (error');
  expect(answers).toHaveBeenCalledTimes(2);
  const [{ decisionIds }] = (await quality(client, 'refunds')).alarms;
  expect(decisionIds.length).toBeGreaterThan(2);
  expect(decisionIds).toEqual(wrong.slice(0, decisionIds.length).reverse());
  expect(await open('decision')).toMatch(new RegExp(`raised it.*${decisionIds.join('.*')}`));
});

test.for([0, 1000])('a label shows in the next page’s alarms, when a check takes %i ms', async (tookMs) => {
  const { client, sendNew } = await deployed();
  const ids = await sendNew(12, '0.99');
  vi.setSystemTime(Date.now());
  const answers = vi.fn((query) => {
    vi.setSystemTime(Date.now() + tookMs);
    return client.logs.answers(query);
  });
  const open = screensOf({ ...client, logs: { ...client.logs, answers } });
  expect(await open('review?tab=a')).not.toContain('<aside');
  for (const decisionId of ids)
    await open('review?tab=a', { label: JSON.stringify({ decisionId, question: 'refund', label: false }) });

  expect(textOf(await open('review?tab=a'))).toContain(tookMs ? 'may be out of date' : 'Alarms: refunds (error');
  expect(answers).toHaveBeenCalledTimes(tookMs ? 1 : 2);
  expect(textOf(await open('calls'))).toMatch(/Alarms: refunds \(error\) Calls/);
});

test('the terminal prints the lowest recall first', async () => {
  const { client, sendNew } = await deployed();
  await sendNew(3, '0.99', true);
  await sendNew(1, '0.99', false);
  expect(describeQuality(await quality(client, 'refunds')).join()).toMatch(
    /Lowest recall +no 0\.0% of 1, yes 100\.0% of 3/,
  );
});

test('a check that fails is shown, until one succeeds', async () => {
  const { client, send } = await deployed();
  await send(1, '0.99');
  const answers = vi.fn(client.logs.answers).mockRejectedValueOnce(new Error('Down.'));
  const open = screensOf({ ...client, logs: { ...client.logs, answers } });
  expect(textOf(await open('calls'))).toContain('Alarms could not be checked for refunds . Down.');
  vi.setSystemTime(Date.now() + 600_000);
  expect(await open('calls')).not.toContain('<aside');
});

test('the Period box names a period that it does not list, and the heading a version that no call uses', async () => {
  const { client, send } = await deployed();
  await send(1, '0.99', undefined, { decision: refunds });
  const open = screensOf(client);
  expect(await open('decision?since=14d')).toContain('selected>Since 14 days ago<');
  expect(await open('decision?since=2020-12-01')).toContain('selected>Since 2020-12-01<');
  expect(await open('decision')).toContain('version 1 is published, but no answered call uses it');
});

test('the current model leads, with the worst recall first, and the one that it replaced is marked', async () => {
  const { client, provider, sendNew } = await deployed(refunds);
  await sendNew(60, '0.99', true);
  provider.reports = 'echo-2';
  await sendNew(15, '0.99', true);
  await sendNew(3, '0.99', false);
  await sendNew(1, '0.01', false);
  const text = textOf(await screensOf(client)('decision'));
  expect(text.match(/Live: .*?\)/g)).toEqual(['Live: version 1, by echo (echo-2)']);
  expect(text).toContain('(echo-1) replaced');
  expect(text).toMatch(/Labelled audits \w+ 25\.0% 4 \w+ 100\.0% 15/);
});

test('a rare fallback gets one line, and changes no advice', async () => {
  const spare = { ...echo(), id: 'spare', decide: (request) => echo().decide({ ...request, state: '0.99' }, {}) };
  const client = createDecisions({ providers: [echo(), spare], onError() {} });
  for (let at = 0; at < 40; at++)
    await client.reviews.label((await client.run(calibrated(), `0.99 ${at}`)).decisionId, { refund: true });
  await client.run(calibrated(), 'fail');
  const text = textOf(await screensOf(client)('decision'));
  expect(text).toMatch(/by spare \(echo-1\) : seldom used of late, with 1 call/);
  expect(text).not.toMatch(/says little|Too few labels for/);
  expect(text.match(/Live:/g)).toHaveLength(1);
});

test('a gate shows its shares, and its cut-offs over the spread of odds', async () => {
  const { client } = await deployed({ ...refunds, cutOffs: { refund: { allowBelow: 0.2, denyAbove: 0.8 } } });
  const gate = createGate(client, { decision: 'refunds' });
  for (const state of ['0.1', '0.1', '0.5', '1']) await gate(state);
  const [{ bins }] = (await quality(client, 'refunds')).gate.risks;
  expect(bins.flatMap(({ from, calls }) => Array(calls).fill(from))).toEqual([0.1, 0.1, 0.5, 0.95]);
  expect(textOf(await screensOf(client)('decision'))).toMatch(
    /Allow 50\.0%.*Ask 25\.0%.*Deny 25\.0%.*allow below 0\.2 .*deny above 0\.8 /,
  );
});

test('a gate’s rating is spread over its scores, beyond 1', async () => {
  const scores = [0, 1.5, 3];
  const decide = async () => ({ answers: { harm: { value: { type: 'score', score: scores.shift() } } } });
  const client = createDecisions({ providers: [{ ...echo(), abilities: { questions: ['score'] }, decide }] });
  const questions = { harm: Decisions.score('Harm?', ['none', 'slight', 'bad', 'grave']) };
  const cutOffs = { harm: { allowBelow: 1, denyAbove: 2 } };
  for (const state of 'abc') await client.run({ name: 'harm', questions, cutOffs }, state);
  const [{ bins }] = (await quality(client, 'harm')).gate.risks;
  expect(bins.flatMap(({ from, calls }) => Array(calls).fill(from))).toEqual([0, 1.5, 2.85]);
  expect(textOf(await screensOf(client)('decision'))).toMatch(
    /the scores of the latest 3 calls.*allow below 1 .*deny above 2 /,
  );
});

test('a shadow shows what has no label, and does not say that it can be given one', () => {
  const counts = { agreement: 1, compared: 9, refused: 0, audited: 0, onlyLiveRight: 0, onlyShadowRight: 0 };
  const questions = [{ question: 'spam', scorable: true, differences: [], passedOver: 38, ...counts }];
  const page = shadowSection('mail', { version: 2, liveVersion: 1, share: 1, recent: { calls: 9 }, questions });
  expect(String(page)).toMatch(/passed over or cannot be labelled: 38.*href="review\?decision=mail"/s);
});

test('a year is drawn by month, and its alarm is seen though another decision was called last', async (context) => {
  const opening = openPage(context);
  const { client, send, sendNew } = await deployed();
  for (let month = 0; month < 12; month++)
    for (const day of [3, 20])
      await sendNew(18, '0.99', month < 11, { at: new Date(Date.UTC(2020, month, day)).toISOString() });
  vi.useRealTimers();
  await send(1, '0.99', undefined, { decision: { ...refunds, name: 'other' } });
  const [{ history }] = (await quality(client, 'refunds', { since: new Date('2020-10-01') })).groups;
  expect([history.unit, history.spans[0]]).toMatchObject(['week', { day: '2020-09-28', calls: 18, audited: 18 }]);
  const [page, server] = await Promise.all([opening, serveConsole(client, tenant, 0)]);
  onTestFinished(server.close);

  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(`${server.url}decision?name=other`);
  await page.locator('aside').getByRole('link', { name: 'refunds' }).press('Enter');
  await page.waitForURL(/name=refunds/);
  expect(await page.innerText('h1 + .alarm')).toContain('The wrong audits that raised it');
  expect(await page.locator('svg[aria-label="Accuracy by month"] circle').count()).toBe(12);
});
