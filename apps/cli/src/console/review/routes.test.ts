import { Decisions } from '@decisions/sdk';
import { expect, test } from 'vitest';
import { openPage } from '../../../../../tooling/kit/browser';
import { desk, follow, mainText, press, triage } from '../../../../../tooling/kit/console';
import { SQL_KINDS } from '../../../../../tooling/kit/databases';

const shown = (page) => page.innerText('.sample');
const labelsOf = (client, ids) => Promise.all(ids.map(async (id) => (await client.reviews.get(id)).labels));

test.for(SQL_KINDS)(
  'a label made by keyboard is in %s after a restart, and skip and undo work',
  async (kind, context) => {
    const { client, deploy, send, startConsole } = await desk(context, kind);
    await deploy(triage);
    const ids = await send('triage', 'one, tech', 'two, tech', 'three, tech');
    const [page, first] = await Promise.all([openPage(context), startConsole()]);
    await page.goto(first.url);

    await press(page, '1');
    expect(await page.innerText('[role=status]')).toContain('Saved billing, where the model said tech');
    await press(page, 'ArrowLeft');
    expect([await shown(page), await labelsOf(client, ids)]).toEqual(['one, tech', [undefined, undefined, undefined]]);
    await press(page, '2');
    expect(await page.innerText('[role=status]')).toContain('Saved tech, as the model said');
    await press(page, 's');
    expect(await shown(page)).toBe('three, tech');
    await press(page, '3');
    expect(await mainText(page)).toContain('Only the calls that you skipped are left');
    await press(page, 'Enter');
    expect(await shown(page)).toBe('two, tech');

    expect(await first.stop()).toBe(0);
    const second = await startConsole();
    expect(await labelsOf(client, ids)).toEqual([{ team: 'tech' }, undefined, { team: 'sales' }]);
    await page.goto(`${second.url}call?id=${ids[2]}`);
    expect(await mainText(page)).toMatch(/Label\s+sales/);
    await follow(page, 'link', 'Review');
    await press(page, '1');
    expect(await mainText(page)).toContain('No call waits for a label');
  },
);

test('the page is the same whatever the model answered, until every question has a label', async (context) => {
  const { client, deploy, send, startConsole } = await desk(context);
  await deploy({ ...triage, questions: { ...triage.questions, urgent: Decisions.odds('Urgent?') } });
  const ids = await send('triage', 'tech', 'maybe sales');
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);
  await page.goto(url);
  const withoutCall = async () =>
    (await page.innerHTML('.desk > :last-child')).replace(new RegExp(ids.join('|'), 'g'), '');

  const first = await withoutCall();
  expect(await page.innerHTML('main')).not.toMatch(/0\.95|95\.0|uncertain|audit/);
  await press(page, '2');
  expect(await page.innerText('[role=status]')).toBe('Saved tech.');
  await press(page, 'n');
  expect(await page.innerText('[role=status]')).toContain('urgent: no, where the model said yes');
  expect(await withoutCall()).toBe(first);
  expect(await labelsOf(client, ids)).toEqual([{ team: 'tech', urgent: false }, undefined]);
});

test('among many options, typing finds one and Enter gives it', async (context) => {
  const { client, deploy, send, startConsole } = await desk(context);
  const options = Object.fromEntries(Array.from({ length: 57 }, (_, at) => [`sub_topic_${57 - at}`, null]));
  Object.assign(options, { non_billing: null, billing_dispute: null, Résiliation: null, returns: 'A refund' });
  Object.assign(options, { Łódź: null, Straße: null, øl: null });
  await deploy({ ...triage, questions: { topic: Decisions.choice('Which?', options) } });
  const ids = await send('triage', 'a', 'b');
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);
  await page.goto(url);

  for (const [typed, found] of [
    ['refund', ['returns']],
    ['resil', ['Résiliation']],
    ['lodz', ['Łódź']],
    ['strasse', ['Straße']],
    ['ol', ['øl']],
    ['bill', ['billing_dispute', 'non_billing']],
  ]) {
    await page.fill('#search', typed);
    expect(await page.locator('.options button:visible > span > bdi').allInnerTexts()).toEqual(found);
    expect(await page.innerText('.chosen bdi')).toBe(found[0]);
  }
  await page.fill('#search', '');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Sub topic 6');
  await press(page, 'Enter');
  await page.click('.sample');
  await page.keyboard.type('sub 2');
  await page.keyboard.press('ArrowDown');
  await press(page, 'Enter');
  expect(await labelsOf(client, ids)).toEqual([{ topic: 'sub_topic_6' }, { topic: 'sub_topic_28' }]);
});

test('two people on one console get different calls, and on two consoles neither overwrites the other', async (context) => {
  const { client, deploy, send, startConsole } = await desk(context);
  await deploy(triage);
  const ids = await send('triage', 'one', 'two');
  const [one, two] = await Promise.all([startConsole(), startConsole()]);
  const first = await openPage(context);
  const browser = first.context().browser();
  const [second, third] = [await browser.newPage(), await browser.newPage()];
  await first.goto(one.url);
  await second.goto(one.url);
  await third.goto(two.url);
  expect(await Promise.all([first, second, third].map(shown))).toEqual(['one', 'two', 'one']);

  await Promise.all([press(first, '1'), press(second, '2')]);
  await press(third, '3');
  expect(await mainText(third)).toContain('Someone labelled the last call first, with billing');
  expect(await labelsOf(client, ids)).toEqual([{ team: 'billing' }, { team: 'tech' }]);

  await client.reviews.label(ids[0], { team: 'tech' }, { undoKey: 'meanwhile' });
  await press(third, 'r');
  expect(await mainText(third)).toContain('Someone labelled the last call first, with tech');
  await press(third, 'r');
  await client.reviews.undo(ids[0], 'meanwhile');
  await press(first, 'u');
  expect(await mainText(first)).toContain('that stands');
  expect(await labelsOf(client, ids)).toEqual([{ team: 'sales' }, { team: 'tech' }]);
  await press(third, 'u');
  expect(await labelsOf(client, ids)).toEqual([undefined, { team: 'tech' }]);
});

test('two tabs and a second reviewer keep their own work, and an erased call shows nothing', async (context) => {
  const { client, deploy, send, startConsole } = await desk(context);
  await deploy(triage);
  const { decisionId } = await client.run('triage', 'one, tech', { subject: 'ann' });
  const ids = [decisionId, ...(await send('triage', 'two', 'three'))];
  const [colleague, { url }] = await Promise.all([openPage(context), startConsole()]);
  const window = await colleague.context().browser().newContext();
  const [first, second] = [await window.newPage(), await window.newPage()];
  const status = (page) => page.innerText('[role=status]');
  await first.goto(url);
  await second.goto(first.url());
  await colleague.goto(url);
  expect(await Promise.all([first, second, colleague].map(shown))).toEqual(['one, tech', 'two', 'three']);

  await press(first, '1');
  await press(second, '2');
  await press(colleague, 'Delete');
  expect(await client.reviews.pending()).toEqual([]);
  await follow(first, 'link', 'See the call');
  // A window that a page opens is given a copy of its storage, as a duplicated tab is.
  const [copy] = await Promise.all([first.waitForEvent('popup'), first.evaluate(() => void open('review'))]);
  expect(await copy.isDisabled('[name=undo]')).toBe(true);
  await first.goto(url);
  await press(first, 'u');
  expect(await status(first)).toContain(`Undid your label billing on call ${decisionId.slice(-8)}`);
  expect(await labelsOf(client, ids)).toEqual([undefined, { team: 'tech' }, undefined]);
  await press(colleague, 'u');
  expect(await shown(colleague)).toBe('three');

  await press(first, '1');
  await client.logs.erase({ subject: 'ann' });
  const erased = `Call ${decisionId.slice(-8)} was erased, with its answers and labels.`;
  await first.reload();
  expect(await status(first)).toBe(erased);
  await press(first, 'u');
  expect(await status(first)).toBe(erased);
});

test('a rating’s key is its own number, and no stray click or key labels or undoes anything', async (context) => {
  const { client, deploy, send, startConsole } = await desk(context);
  await deploy({ ...triage, questions: { stars: Decisions.choice('How many?', { 0: null, 1: null, 2: null }) } });
  const ids = await send('triage', 'one', 'two');
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);
  await page.goto(`${url}review?decision=triage`);
  await press(page, '2');

  await page.evaluate(() => {
    addEventListener('submit', (event) => {
      event.preventDefault();
      document.title = 'Sent';
    });
  });
  await page.hover('.options button');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.keyboard.press('Shift+ArrowLeft');
  expect(await page.title()).not.toBe('Sent');

  await page.goto(`${url}review?decision=another`);
  expect(await page.isDisabled('[name=undo]')).toBe(true);
  expect(await labelsOf(client, ids)).toEqual([{ stars: '2' }, undefined]);
});

test('keys in the search box only edit text, until Escape leaves it', async (context) => {
  const { client, deploy, send, startConsole } = await desk(context);
  const options = Object.fromEntries([...'abcdefghijk'].map((name) => [name, null]));
  await deploy({ ...triage, questions: { topic: Decisions.choice('Which?', options) } });
  const ids = await send('triage', 'one', 'two');
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);
  await page.goto(url);
  await page.waitForSelector('#search:focus');
  for (const key of 'a b Home Delete Delete Delete ArrowRight Escape'.split(' ')) await page.keyboard.press(key);
  await press(page, 'ArrowRight');
  await page.waitForSelector('#search:focus');
  await page.keyboard.press('Escape');
  await press(page, 'Delete');
  expect((await client.reviews.pending()).map(({ decisionId }) => decisionId)).toEqual([ids[0]]);
});

test('a tab holds its call through a reload, and lets go when it is closed', async (context) => {
  const { deploy, send, startConsole } = await desk(context);
  await deploy(triage);
  await send('triage', 'one', 'two');
  const [page, { url }] = await Promise.all([openPage(context), startConsole()]);
  const offered = async (tab) => (await (await fetch(`${url}review?tab=${tab}`)).text()).match(/>(one|two)</)[1];
  await page.goto(url);
  await page.waitForSelector('.sample');
  await page.reload();
  expect(await offered('second')).toBe('two');
  await page.close({ runBeforeUnload: true });
  await expect.poll(() => offered(crypto.randomUUID()), { timeout: 10_000 }).toBe('one');
});
