import { wordingOf } from '@decisions/router/internal';
import { expect, test } from 'vitest';
import { openPage } from '../../../../../tooling/kit/browser';
import { desk, follow, mainText, triage } from '../../../../../tooling/kit/console';

const { team } = triage.questions;
const entry = { question: 'team', wording: wordingOf(team), provider: 'namer', model: 'namer-1' };
const calibrated = { ...triage, calibration: [{ ...entry, threshold: 0.8, maxError: 0.05, labels: 500 }] };
const percent = (share) => `${(share * 100).toFixed(1)}%`;
/** Repeats of a state would count once. */
const distinct = (states) => states.map((state, at) => `${at} ${state}`);
const card = (page, name) => page.locator('.figures > div', { hasText: new RegExp(`^${name}`) }).innerText();

test('the figures are those of quality --json, alarms come first, and few labels give no firm figure', async (context) => {
  const { client, cli, deploy, send, startConsole } = await desk(context);
  await deploy(calibrated);
  await client.definitions.push({ ...triage, questions: { team: { ...team, instructions: 'Which team, at last?' } } });
  await client.definitions.shadow('triage', 2, { share: 1 });
  const states = Array.from({ length: 120 }, (_, at) =>
    at % 10 === 0 ? 'maybe tech' : at % 4 ? 'tech' : 'tech sales',
  );
  const ids = await send('triage', ...distinct(states));
  const label = (at) => client.reviews.label(ids[at], { team: states[at].split(' ').at(-1) });
  for (const at of [0, 1, 2]) await label(at);
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);

  await page.goto(`${url}decision`);
  expect(await card(page, 'Accuracy')).toMatch(/^Accuracy\s+[\d.]+% to [\d.]+%/);
  expect(await card(page, 'Error among kept')).toMatch(/^Error among kept\s+At most/);
  expect(await mainText(page)).toContain('team: too early to tell');
  expect(await page.locator('svg[aria-label="Accuracy by day"] circle').count()).toBe(0);

  for (const at of ids.keys()) await label(at);
  await client.close();
  await page.reload();
  const { code, stdout } = await cli.run('quality triage --json');
  const { groups, alarms, shadow } = JSON.parse(stdout);
  const [{ accuracy, interval, errorAmongKept, errorBound, coverage, confusions }] = groups;
  expect([code, accuracy, coverage]).toEqual([1, 0.8, 0.9]);
  expect(await page.innerText('h1 + .alarm')).toContain(`Alarm: error. ${alarms[0].message}`);
  expect((await card(page, 'Accuracy')).match(/[\d.]+%/g)).toEqual([
    percent(accuracy),
    '95%',
    ...interval.map(percent),
  ]);
  expect((await card(page, 'Error among kept')).match(/[\d.]+%/g)).toEqual([
    percent(errorAmongKept),
    percent(errorBound),
    '95%',
    '5.0%',
  ]);
  expect(await card(page, 'Coverage')).toContain(percent(coverage));
  expect(await card(page, 'Threshold')).toContain('0.80');
  expect(await card(page, 'Agreement')).toContain(percent(shadow.questions[0].agreement));
  expect(await mainText(page)).toContain('team: version 2 is better');

  await page.locator('td[data-heading=Audits] a').first().click();
  await page.waitForURL(/figure=audits/);
  expect(await page.locator('tbody tr').count()).toBe(confusions[0].count);
  await page.locator('tbody a').first().click();
  await page.waitForURL(/call\?id=/);
  expect(await mainText(page)).toMatch(/Answer\s+tech[\s\S]*Label\s+sales/);
});

test('publishing and rolling back need a confirmation, and a stale one changes nothing', async (context) => {
  const { client, deploy, startConsole } = await desk(context);
  await deploy(calibrated);
  await client.definitions.push(triage);
  await client.definitions.push({ ...triage, review: { auditRate: 0.5 } });
  const live = async () => (await client.definitions.list()).find(({ current }) => current).version;
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);
  await page.goto(`${url}decision`);

  await follow(page, 'link', 'Publish version 2');
  expect([await mainText(page), await live()]).toEqual([expect.stringContaining('this one is not'), 1]);
  await follow(page, 'button', 'Publish version 2');
  expect([await page.innerText('h1'), await live()]).toEqual(['triage version 2 is live', 2]);

  await follow(page, 'link', 'Roll back to version 1');
  await client.definitions.publish('triage', 3);
  await follow(page, 'button', 'Roll back to version 1');
  expect([await mainText(page), await live()]).toEqual([expect.stringContaining('Version 3 was published'), 3]);
  await page.goto(`${url}publish?name=triage&version=1`);
  await follow(page, 'button', 'Roll back to version 1');
  expect(await live()).toBe(1);
});

test('many labels give no firm error among kept answers if few of them were kept', async (context) => {
  const { client, cli, deploy, send, startConsole } = await desk(context);
  await deploy(triage);
  for (const id of await send('triage', ...distinct(['tech', 'tech', ...Array(38).fill('maybe tech')])))
    await client.reviews.label(id, { team: 'tech' });
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);

  await page.goto(`${url}decision`);
  expect(await card(page, 'Accuracy')).toMatch(/^Accuracy\s+100\.0%/);
  expect(await card(page, 'Error among kept')).toMatch(/^Error among kept\s+At most 77\.6%/);
  expect(await page.locator('svg[aria-label="Error among kept by day"] circle').count()).toBe(0);
  expect((await cli.run('quality triage')).stdout).toMatch(/Error among kept +at most 77\.6%/);
});
