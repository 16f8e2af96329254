import { DecisionError } from '@decisions/sdk';
import { expect, test, vi } from 'vitest';
import { desk, triage } from '../../../../../tooling/kit/console';
import { Seat } from './seat';

const shown = async (seat, ...held) => (await seat.next(new Set(held))).item?.decisionId;

test('a skip hides that call and no other, however many there are', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  const ids = await send('triage', ...Array(203).fill('tech'));
  const seat = new Seat(client.reviews, 'triage');

  seat.skip(await shown(seat, ids[0]));
  expect(await shown(seat)).toBe(ids[0]);
  for (const id of ids.slice(0, -1)) seat.skip(id);
  expect(await seat.next(new Set())).toMatchObject({ item: { decisionId: ids.at(-1) }, waiting: 1 });
});

test('an undo that fails in an outage takes back the same label when it is tried again', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  const ids = await send('triage', 'one', 'two');
  const get = vi.fn(client.reviews.get);
  const seat = new Seat({ ...client.reviews, get }, undefined);
  for (const decisionId of ids) await seat.label({ decisionId, question: 'team', label: 'tech' }, false);

  get.mockRejectedValueOnce(new Error('Down.'));
  await expect(seat.undo()).rejects.toThrow('Down.');
  await seat.undo();
  expect((await client.reviews.pending()).map(({ decisionId }) => decisionId)).toEqual([ids[1]]);

  get.mockRejectedValueOnce(new DecisionError('decision_not_found', 'Pruned.'));
  await seat.undo();
  expect([seat.feedback.kind, seat.canUndo]).toEqual(['changed-since', false]);
});
