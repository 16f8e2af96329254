import { Decisions } from '@decisions/sdk';
import { request } from 'undici';
import { expect, test } from 'vitest';
import { openPage } from '../../../../tooling/kit/browser';
import { desk, press, triage } from '../../../../tooling/kit/console';

test('a request needs the token, a loopback host name and the console’s own origin', async (context) => {
  const { client, cli, deploy, send, startConsole } = await desk(context);
  await deploy(triage);
  await client.definitions.push({ ...triage, review: { auditRate: 0.5 } });
  await send('triage', 'a secret');
  const [{ url }, other] = await Promise.all([startConsole(), startConsole()]);
  const { origin, port } = new URL(url);
  const publish = { method: 'POST', body: 'name=triage&version=2&replaces=1' };
  const form = { 'content-type': 'application/x-www-form-urlencoded' };

  for (const [address, options] of [
    [`${origin}/`],
    [`${origin}/review`],
    [`${origin}${new URL(other.url).pathname}review`],
    [`${url}review`, { headers: { host: `rebound.example:${port}` } }],
    [`${url}review`, { headers: { origin: 'https://elsewhere.example' } }],
    [`${url}publish`, { ...publish, headers: form }],
    [`${url}publish`, { ...publish, headers: { ...form, origin: new URL(other.url).origin } }],
  ]) {
    const { statusCode, body } = await request(address, options);
    expect([statusCode, await body.text()], address).toEqual([403, expect.not.stringMatching(/secret|[\da-f]{48}/)]);
  }
  expect((await client.definitions.list()).find(({ current }) => current).version).toBe(1);
  expect((await request(`${url}publish`, { ...publish, headers: { ...form, origin } })).statusCode).toBe(303);
  expect((await fetch(`${url}review`)).headers.get('cache-control')).toBe('no-store');
  expect(await cli.run(`console --port ${port}`)).toMatchObject({ code: 1, stderr: expect.stringContaining('--port') });
});

test('users’ text stays text on every screen, which fits a phone and asks nothing of another host', async (context) => {
  const { client, deploy, send, startConsole } = await desk(context);
  const markup = `"'><img src=x class=injected>&amp;`;
  const [long, arabic] = ['long'.repeat(15), 'أريد استرداد المبلغ'];
  const options = { [markup]: markup, [long]: long, [arabic]: null };
  await deploy({ ...triage, questions: { team: Decisions.choice(markup, options) } });
  const ids = await send('triage', { [markup]: [markup, long.repeat(20)], arabic }, `Visa ${arabic}\nThanks`);
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);
  const requests = [];
  page.on('request', (sent) => requests.push(sent.url()));
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(url);
  await press(page, '2');
  const lines = page.locator('.sample .state > *');
  expect(await lines.evaluateAll((all) => all.map((line) => getComputedStyle(line).direction))).toEqual(['rtl', 'ltr']);
  await press(page, '1');
  expect((await client.reviews.get(ids[1])).labels).toEqual({ team: markup });
  await send('triage', markup);

  const typed = encodeURIComponent(markup);
  for (const path of [
    'review',
    'decision',
    'publish?name=triage&version=1',
    'calls',
    `call?id=${ids[0]}`,
    `calls?since=${typed}`,
    `decision?name=${typed}`,
  ]) {
    await page.goto(url + path);
    expect(await page.innerText('main'), path).toContain(markup);
    expect(await page.locator('.injected').count(), path).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(390);
  }
  expect(requests.filter((address) => !address.startsWith(url))).toEqual([]);
});
