import { join } from 'node:path';
import { createDecisions } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';
import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { hosts, image, questions } from '../../../../tooling/kit/fixtures';
import { deployed, echo, refunds, seedDraws } from '../../../../tooling/kit/refund-traffic';

test('an export warns of audits that were passed over, and not of a backlog', async () => {
  const { run, cwd } = cliIn({});
  const client = createDecisions({ providers: [echo()], store: `sqlite:${join(cwd, '.decisions/decisions.db')}` });
  for (const [state, refund] of [['0.9'], ['refuse'], ['0.9'], ['0.1', true], ['0.9']]) {
    const { decisionId } = await client.run(refunds, state);
    if (refund) await client.reviews.label(decisionId, { refund });
  }
  await client.close();
  expect((await run('labels refunds --audited')).stderr).toMatch(/^2 audits lack a label/m);
});

test('an export of audits gives every call the same chance, whatever its rate', async () => {
  const { run, cwd } = cliIn({});
  const client = createDecisions({ providers: [echo()], store: `sqlite:${join(cwd, '.decisions/decisions.db')}` });
  const { sendNew } = await deployed(null);
  seedDraws(1);
  await sendNew(100, '0.9', true, { client, decision: refunds });
  await sendNew(100, '0.9', false, { client, decision: refunds, review: { auditRate: 0.1 } });
  await client.close();
  const { stdout, stderr } = await run('labels refunds --audited');
  expect(stdout.split('true').length).toBeLessThan(35);
  expect(stderr).toMatch(/^Left out \d+ audits.*higher auditRate/);
});

test('quality and an export of audits leave out the time that a prune has thinned', async () => {
  const { run, json, cwd } = cliIn({});
  const client = createDecisions({ providers: [echo()], store: `sqlite:${join(cwd, '.decisions/decisions.db')}` });
  const { sendNew } = await deployed(null);
  const decision = { ...refunds, cutOffs: { refund: { allowBelow: 0.2, denyAbove: 0.8 } } };
  const on = (day: number) => ({ client, decision, at: `2020-01-0${day}` });
  await sendNew(3, '0.1', true, on(1));
  await sendNew(2, '0.1', undefined, on(2));
  await sendNew(3, '0.1', false, on(4));
  await sendNew(1, '0.9', true, on(4));
  expect(await client.logs.prune({ until: new Date('2020-01-03') })).toBe(2);
  await client.close();

  expect(await json('quality refunds')).toMatchObject({
    period: { since: '2020-01-02T00:00:00.001Z', shortened: 'rows_removed' },
    groups: [{ calls: 4, audited: 4, accuracy: 1 }],
    gate: { calls: 4, allow: 0.75, audited: 3, dangerous: 0 },
  });
  const { stdout, stderr } = await run('labels refunds --audited');
  expect(stdout.trim().split('\n')).toHaveLength(4);
  expect(stderr).toMatch(/^Left out 3 audits.*pruned/);
});

test('a call that had images is not exported without them, whether or not it was queued', async () => {
  const { run, cwd } = cliIn({});
  const client = createDecisions({ providers: [scripted()], store: `sqlite:${join(cwd, '.decisions/decisions.db')}` });
  const plain = { name: 'refunds', questions: refunds.questions, logState: 'full' };
  for (const options of [{}, { images: [image] }, { images: [image], review: { auditRate: 1 } }]) {
    const { decisionId } = await client.run(plain, 'See this', options);
    await client.reviews.label(decisionId, { refund: true });
  }
  await client.close();
  expect((await run('labels refunds')).stderr).toMatch(/^Left out 2 calls.*Exported 1 /s);
});

test('calibrate reads an export with no --label', async () => {
  const { jev } = await hosts();
  const files = { 'triage.json': { questions }, 'audits.jsonl': '{"state":"hi","labels":{"team":"billing"}}\n' };
  const { json } = cliIn(files, { TYPESAFE_BASE_URL: jev.url });
  expect((await json('calibrate triage.json audits.jsonl --provider jev')).questions.team).toMatchObject([
    { labels: 1 },
  ]);
});

test('an --out whose folder is missing is refused by name', async () => {
  expect(await cliIn({}).run('labels refunds --out nowhere/audits.jsonl')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Its folder does not exist'),
  });
});
