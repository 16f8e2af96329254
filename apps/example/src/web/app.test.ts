import { request } from 'node:http';
import { expect, test } from 'vitest';
import { openPage } from '../../../../tooling/kit/browser';
import { KEY, startInbox, textOf } from '../../test/start-inbox';

test('the inbox works by keyboard, and shows markup in a ticket as text', async (context) => {
  const page = await openPage(context);
  const { url } = await startInbox();
  const failures = [];
  page.on('pageerror', (error) => failures.push(error));
  await page.goto(url);
  const poll = textOf(page);
  await poll('#route').toContain('Answered by jev: first in line');

  const markup = '<img src=x onerror="document.title=1"><b>Refund</b> my charges, invoices and money back';
  await page.keyboard.press('Tab');
  await page.keyboard.type(markup);
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await poll('#status').toBe('Ticket 10 goes to billing.');
  await poll('#team .text').toBe(markup);
  expect(await page.locator('#lanes img, #lanes b').count()).toBe(0);
  expect(await page.locator('#team article').first().locator('meter').count()).toBe(8);
  await poll('#team footer').toMatch(/Simulated Answered by jev: first in line · 0.005 actions/);

  await page.keyboard.press('Tab');
  await page.keyboard.press('Home');
  await poll('#person .count').toBe('0');
  await page.keyboard.press('End');
  await poll('#shown').toBe('100%');
  await poll('#person .count').toMatch(/^(9|10)$/);

  await page.getByLabel('Take Jev down').press('Space');
  await poll('#route').toContain('openai: the fallback, after jev failed (provider_error)');
  await page.getByLabel('Keep data in the EU').press('Space');
  await poll('#route').toContain('openai: it keeps data in the EU');

  expect(await page.locator('#activity tr').count()).toBe(9);
  expect(await page.content()).not.toContain(KEY);
  await page.setViewportSize({ width: 360, height: 740 });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
  expect(failures).toEqual([]);
});

test('another origin can neither spend credits nor read tickets', async () => {
  const { url, simulator, child, finished } = await startInbox();
  const status = (method, headers) =>
    new Promise((resolve) => {
      const type = { 'content-type': 'application/x-www-form-urlencoded' };
      request(`${url}/tickets`, { method, headers: { ...type, ...headers } }, (reply) =>
        resolve(reply.resume().statusCode),
      ).end(method === 'POST' ? 'text=hello' : undefined);
    });
  const before = simulator.jev.requestCount;
  const host = `shop.example:${new URL(url).port}`;
  expect(await status('POST', { origin: 'http://shop.example' })).toBe(403);
  expect(await status('POST', {})).toBe(403);
  expect(await status('POST', { host, origin: `http://${host}` })).toBe(403);
  expect(await status('GET', { host })).toBe(403);
  expect(simulator.jev.requestCount).toBe(before);
  expect(await status('POST', { origin: url })).toBe(200);
  expect(simulator.jev.requestCount).toBe(before + 1);
  child.kill('SIGINT');
  expect((await finished).code).toBe(0);
});
