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
  expect(await open('decision?since=14d')).toMatch(/selected>Since [\d-]+ \d\d:\d\d:\d\d UTC</);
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
  const page = shadowSection(
    { name: 'mail', period: {} },
    { version: 2, liveVersion: 1, share: 1, recent: { calls: 9 }, questions },
  );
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

/** The ids on every page of the list behind a link. It is the first link after `before` with that text. */
async function listed(open, page, before, text = '[^<]*') {
  const ids = [];
  let path = page.match(new RegExp(`${before}.*?<a href="(calls[^"]*)">${text}</a>`, 's'))[1];
  while (path) {
    const list = (await open(path.replaceAll('&amp;', '&'))).split('<main>')[1];
    ids.push(...(list.match(/(?<=call\?id=)\w+/g) ?? []));
    path = list.match(/href="([^"]*)">Older/)?.[1];
  }
  return ids.reverse();
}

test('a group’s figures list exactly their calls: in the period, with those carried over, and no others', async () => {
  const { client, provider, sendNew } = await deployed();
  await sendNew(2, '0.99', false, { at: '2030-01-31T23:59:59Z' });
  const carried = await sendNew(2, '0.99', false, { at: '2030-02-01T00:00:00Z' });
  await client.definitions.push({ ...calibrated(), timeoutMs: 9000 });
  await client.definitions.publish('refunds', 2);
  provider.reports = 'echo-2';
  await sendNew(1, '0.99', false, { at: '2030-02-02T00:00:00Z' });
  provider.reports = 'echo-1';
  const wrong = await sendNew(55, '0.99', false, { at: '2030-02-03T00:00:00Z' });
  const right = await sendNew(3, '0.99', true);
  const unsure = await sendNew(1, '0.6', false);
  const unaudited = await sendNew(1, '0.99', undefined, { review: { auditRate: 0 } });
  await sendNew(1, '0.99', false, { at: '2030-03-01T00:00:00Z' });
  const open = screensOf(client);
  const page = await open('decision?period=2030-02');
  const behind = async (...where) => (await listed(open, page, ...where)).sort();

  expect(await behind('<dt>Accuracy')).toEqual([carried, wrong, right, unsure].flat().sort());
  expect(await behind('<dt>Error among kept', 'The wrong ones')).toEqual([carried, wrong].flat().sort());
  expect(await behind('<dt>Coverage')).toEqual([wrong, right, unaudited].flat().sort());
  expect(await behind('<dt>Coverage', 'marked uncertain')).toEqual(unsure);
  expect(await behind('Recall of each', '100.0%')).toEqual(right.sort());
  expect(await behind('Commonest', '58 calls')).toEqual([carried, wrong, unsure].flat().sort());
});

test('a gate’s figures list their calls, and its risks show no threshold or accuracy', async () => {
  const { client, send } = await deployed({ ...refunds, cutOffs: { refund: { allowBelow: 0.2, denyAbove: 0.8 } } });
  const [safe, dangerous, asked, denied] = [
    await send(1, '0.1', false),
    await send(2, '0.15', true),
    await send(1, '0.5'),
    await send(1, '1'),
  ];
  const failed = await client.run('refunds', 'fail').catch((error) => error.decisionId);
  const open = screensOf(client);
  const page = await open('decision');
  expect(await listed(open, page, '<dt>Allow')).toEqual([...safe, ...dangerous]);
  expect(await listed(open, page, '<dt>Ask')).toEqual([...asked, failed]);
  expect(await listed(open, page, '<dt>Deny')).toEqual(denied);
  expect(await listed(open, page, 'The gate', 'Dangerous among allowed')).toEqual([dangerous[0]]);
  expect(textOf(await open('calls?verdict=deny')).match(/Gate: \w+/g)).toEqual(['Gate: deny']);
  expect(textOf(page) + describeQuality(await quality(client, 'refunds'))).not.toMatch(/Threshold|Accuracy/);
});

test('a shadow’s figures list their calls', async () => {
  const { client, send } = await deployed(refunds);
  await client.definitions.push({ ...refunds, questions: { refund: Decisions.odds('Money back?') } });
  await client.definitions.shadow('refunds', 2, { share: 1 });
  const [live, shadow] = [await send(2, '0.9 0.1', true), await send(1, '0.1 0.9', true), await send(1, '0.9', true)];
  await vi.waitFor(async () => expect((await client.logs.list({ purpose: 'shadow' })).rows).toHaveLength(4));
  const open = screensOf(client);
  const page = await open('decision');
  expect(await listed(open, page, 'Only version 1 right', '1')).toEqual([live[0]]);
  expect(await listed(open, page, 'Only version 2 right', '1')).toEqual(shadow);
  expect(await listed(open, page, '<dt>Agreement')).toHaveLength(4);
  expect(await listed(open, page, '<dt>Agreement', 'Where they differ')).toHaveLength(3);
});

test('a usage line lists its calls, and a period means the same on each screen', async () => {
  const { client, send } = await deployed(refunds);
  await send(1, '0.9', undefined, { at: '2030-01-03T23:59:59Z' });
  const named = await send(2, '0.9', undefined, { at: '2030-01-04T00:00:00Z' });
  vi.setSystemTime('2030-01-10T12:00:00Z');
  const { decisionId } = await client.ask({ state: '0.9', questions: refunds.questions });
  const open = screensOf(client);
  const page = await open('usage?period=last7&by=decision');
  expect([await listed(open, page, '<tbody', '2'), await listed(open, page, '<tbody', '1')]).toEqual([
    named,
    [decisionId],
  ]);
  expect(await listed(open, await open('usage'), '<tbody', '2')).toEqual(named);
  expect(await listed(open, await open('decision?period=last7'), 'Live:')).toEqual(named);
  expect(await open('calls?since=14d')).toContain('type="text" name="since" value="14d"');
});

test('a list that stops searching says so', async () => {
  const { client } = await deployed();
  const list = async () => ({ rows: [], next: 'more' });
  expect(await screensOf({ ...client, logs: { ...client.logs, list } })('calls?audits=wrong')).toContain(
    'search stopped',
  );
});

test('a handle stays in both pickers after many other calls, and “no alarms” names its decision', async () => {
  const { client, send } = await deployed(null);
  await send(3, '0.9', undefined, { decision: refunds });
  await send(201, '0.9', undefined, { decision: { ...refunds, name: 'other' } });
  const open = screensOf(client);
  for (const path of ['decision', 'review?tab=a']) expect(await open(path)).toContain('<option value="refunds"');
  expect(textOf(await open('decision'))).toContain('other has no alarms.');
});

test('advice fits its cause, and an alarm is not headed as a lack of labels', async () => {
  const { client, sendNew } = await deployed();
  const shown = async () => textOf(await screensOf(client)('decision'));
  await sendNew(20, '0.99', false);
  expect(await shown()).toMatch(/Wait for more audits\. .*Accuracy 0\.0% to 16\.8%.*Error among kept Above the target/);
  for (const id of await sendNew(20, '0.99')) await client.reviews.markUnlabellable(id);
  expect(await shown()).toContain('wide because 20 of 40 audits cannot be labelled');
  await client.definitions.push({ ...refunds, name: 'draft' });
  expect(describeQuality(await quality(client, 'draft'))).toContain(
    '"draft" has answered no calls in this period. No version of it is published.',
  );
});
