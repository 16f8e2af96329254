import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDecisions, Decisions } from '@decisions/sdk';
import { expect, onTestFinished, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { calibrated, deployed, echo, refunds } from '../../../../tooling/kit/refund-traffic';

/** An application that shares the command's store. The command has no `echo` provider, so it could ask none. */
async function setUp(definition) {
  const cli = cliIn({ 'refunds.json': definition });
  const client = createDecisions({ providers: [echo()], store: `sqlite:${join(cli.cwd, '.decisions/decisions.db')}` });
  onTestFinished(() => client.close());
  await client.definitions.publish('refunds', (await client.definitions.push(definition)).version);
  const traffic = await deployed(null);
  let serial = 0;
  async function send(count: number, state: string, label?: boolean) {
    const ids: string[] = [];
    // The provider reads the first word or the last, and the number between keeps the calls from being repeats.
    const words = state.split(' ');
    while (ids.length < count)
      ids.push(...(await traffic.send(1, `${words[0]} #${serial++} ${words.at(-1)}`, label, { client })));
    await client.close();
    return ids;
  }
  return { ...cli, client, send };
}

test('quality shows ranges until figures are firm, and exits 1 on an alarm', async () => {
  const { run, send } = await setUp(calibrated());
  await send(5, '0.95', true);
  const early = await run('quality refunds');
  expect(early.code).toBe(0);
  expect(early.stdout).toMatch(/^No alarms.*Accuracy +anywhere from 47.8% to 100.0%.*Too few labels/s);

  await send(75, '0.95', true);
  const mistakes = await send(20, '0.95', false);
  const [text, asJson, before, unknown] = await Promise.all(
    ['refunds', 'refunds --json', 'refunds --until 2020-01-01', 'refund'].map((args) => run(`quality ${args}`)),
  );
  expect([text.code, asJson.code, before.code]).toEqual([1, 1, 1]);
  expect(text.stdout).toMatch(/^ALARM \(error\).*target of 5%.*Accuracy +80.0% \(95% interval 70.8% to 87.3%\)/s);
  expect(text.stdout).toContain(`20 × no answered as yes, as in ${mistakes.at(-1)}`);
  expect(JSON.parse(asJson.stdout)).toMatchObject({ alarms: [{ kind: 'error' }], groups: [{ audited: 100 }] });
  expect(before.stdout).toContain('no calls in this period');
  expect(unknown).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('decision_not_found') });
});

test("quality shows a gate's verdicts, and review its asks", async () => {
  const { run, client, send } = await setUp({ ...refunds, cutOffs: { refund: { allowBelow: 0.2, denyAbove: 0.8 } } });
  await send(2, '0.1', false);
  await send(1, '0.1', true);
  await client.run('refunds', '0.5', { review: { auditRate: 0 } });
  await client.close();
  expect((await run('quality refunds')).stdout).toMatch(
    /allow 75.0%, ask 25.0%, deny 0.0%.*Dangerous +1 of 3; at most 86.5%/s,
  );
  expect((await run('review refunds')).stdout).toMatch(/refunds {2}ask\n {2}> 0.5\n {2}refund: Refund\?/);
});

test('quality says that erased calls are left out', async () => {
  const { run, client, send } = await setUp(refunds);
  await send(20, '0.95');
  await client.logs.erase({ everything: true });
  const { stdout } = await run('quality refunds');
  expect(stdout).toContain('The figures cover the whole log.\nThey leave out 20 erased calls.');
  expect(stdout).not.toContain('answered no calls');
});

test('quality says which version is better, and where the two differ', async () => {
  const { run, client, send } = await setUp(refunds);
  await client.definitions.push({ ...refunds, questions: { refund: Decisions.odds('Money back?') } });
  await client.definitions.shadow('refunds', 2, { share: 1 });
  await send(2, '0.9 0.9', true);
  const ids = await send(8, '0.1 0.9', true);
  const { code, stdout } = await run('quality refunds');
  expect(code).toBe(0);
  expect(stdout).toMatch(/refund: version 2 is better\n +Agreement +20.0% of 10 calls/);
  expect(stdout).toContain(`live no, shadow yes, in ${ids.at(-1)}`);
});

test('calibrate --from-log --write pushes a version that is not current, or saves in the file', async () => {
  const { run, json, client, send, cwd } = await setUp(refunds);
  const write = 'calibrate refunds --from-log --max-error 0.1 --write';
  await send(10, '0.95', true);
  expect(await run(write)).toMatchObject({ code: 1, stderr: expect.stringContaining('to save') });

  await send(60, '0.95', true);
  await send(20, '0.9', false);
  const { questions } = await json('calibrate refunds --from-log --max-error 0.1');
  expect(questions.refund).toMatchObject([{ outcome: 'found', labels: 90, kept: 70, wrong: 0 }]);
  expect(await client.definitions.list()).toHaveLength(1);

  const [stored] = await Promise.all([run(write), json(write.replace('refunds', 'refunds.json'))]);
  expect(stored).toMatchObject({ code: 0, stderr: expect.stringContaining('decisions publish refunds 2') });
  const { current, definition } = await client.definitions.get('refunds', 2);
  expect(current).toBe(false);
  expect(JSON.parse(readFileSync(join(cwd, 'refunds.json'), 'utf8')).calibration).toEqual(definition.calibration);
  const answerTo = async (state: string) => (await client.run('refunds', state, { version: 2 })).answers.refund;
  expect(await answerTo('0.95')).toMatchObject({ calibrated: true, uncertain: false });
  expect(await answerTo('0.9')).toMatchObject({ calibrated: true, uncertain: true });
});

test('calibrate takes its labels from a file or from the log, and never both', async () => {
  const { run } = cliIn({ 'refunds.json': refunds, 'rows.csv': 'text,right\nhi,yes\n' });
  const refusals = {
    'rows.csv --from-log': 'takes no input file',
    '--from-log --provider jev': 'cannot be used with',
    'rows.csv --label refund=right --since 1d': 'need --from-log',
  };
  for (const [args, message] of Object.entries(refusals))
    expect(await run(`calibrate refunds.json ${args}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
});
