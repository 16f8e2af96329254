import { expect, test, vi } from 'vitest';
import { desk, triage } from '../../../../../tooling/kit/console';
import { feedbackView } from './feedback';
import { Seat } from './seat';

const shown = async (seat, ...held) => (await seat.next(() => new Set(held))).item?.decisionId;
const give = (seat, decisionId) => seat.label({ decisionId, question: 'team', label: 'tech' });
const said = async (seat) => String(await feedbackView((await seat.next(() => new Set())).feedback));

test('a skip hides that call and no other, however many there are', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  const ids = await send('triage', ...Array(203).fill('tech'));
  const seat = new Seat(client.reviews, 'triage');

  seat.skip(await shown(seat, ids[0]));
  expect(await shown(seat)).toBe(ids[0]);
  for (const id of ids.slice(0, -1)) seat.skip(id);
  expect(await seat.next(() => new Set())).toMatchObject({ item: { decisionId: ids.at(-1) }, waiting: 1 });
});

test('an undo that fails in an outage takes back the same label when it is tried again', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  const ids = await send('triage', 'one', 'two');
  const undo = vi.fn(client.reviews.undo);
  const seat = new Seat({ ...client.reviews, undo }, undefined);
  for (const id of ids) await give(seat, id);

  const { undoKey } = seat;
  undo.mockRejectedValueOnce(new Error('Down.'));
  await expect(seat.undo(undoKey)).rejects.toThrow('Down.');
  await seat.undo(undoKey);
  await seat.undo(undoKey);
  expect((await client.reviews.pending()).map(({ decisionId }) => decisionId)).toEqual([ids[1]]);

  await client.logs.prune({ until: new Date(Date.now() + 1000), labels: true });
  await seat.undo(seat.undoKey);
  expect([await said(seat), seat.undoKey]).toEqual([expect.stringContaining('no longer in the log'), undefined]);
});

test('on two consoles, Undo takes back one’s own last action and leaves what another also gave', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  const ids = await send('triage', 'one', 'two');
  const [a, b] = [new Seat(client.reviews, undefined), new Seat(client.reviews, undefined)];
  const labels = () => Promise.all(ids.map(async (id) => (await client.reviews.get(id)).labels?.team));
  await give(b, ids[0]);
  await give(a, ids[1]);
  await give(b, ids[1]);

  await a.undo(a.undoKey);
  expect(await said(a)).toMatch(new RegExp(`${ids[1].slice(-8)}.*that stands`, 's'));
  expect(await labels()).toEqual(['tech', 'tech']);
  await b.undo(b.undoKey);
  expect(await labels()).toEqual(['tech', undefined]);

  await a.markUnlabellable(ids[0]);
  expect([await said(a), a.undoKey]).toEqual([expect.stringContaining('Someone has labelled'), undefined]);
});

test('oldest first resumes after a collision, and two in a row move a seat aside for one call', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  const ids = await send('triage', ...Array(25).fill('tech'));
  const seat = new Seat(client.reviews, undefined);
  for (const [at, id] of ids.slice(0, 6).entries()) {
    expect(await shown(seat)).toBe(id);
    if ([0, 4, 5].includes(at)) await client.reviews.label(id, { team: 'sales' });
    await give(seat, id);
  }
  const aside = await shown(seat);
  expect(aside).not.toBe(ids[6]);
  await give(seat, aside);
  expect(await shown(seat)).toBe(ids[6]);
});

test('Undo after a correction says that it undid nothing, and blames nobody', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  const [id] = await send('triage', 'one');
  const seat = new Seat(client.reviews, undefined);
  await give(seat, id);
  await client.reviews.label(id, { team: 'sales' });
  expect(await said(seat)).not.toContain('Someone');
  await seat.undo(seat.undoKey);
  expect(await said(seat)).toMatch(/^<p>Nothing was undone.*sales/s);
});
