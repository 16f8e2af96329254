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
