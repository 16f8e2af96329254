import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { hosts } from '../../../../tooling/kit/fixtures';
import { reply } from '../../../../tooling/kit/test-server';

const FIT = 'in.csv --state text --label destroys=stop --max-missed 0.2 --max-blocked 0.2';
const questions = { destroys: { type: 'odds', instructions: 'Does it destroy data?' } };
const rows = (count: number, odds: number, label: string) =>
  Array.from({ length: count }, (_, at) => `${odds} #${at},${label}\n`).join('');

/** Synthetic rows whose text is the odds that Jev gives them. */
async function setUp(decision: object, dangers = 30) {
  const sent: string[] = [];
  const { jev } = await hosts({
    jev: (response, { body }) => {
      sent.push(body.state);
      const risk = Number.parseFloat(body.state);
      const isRating = body.questions.destroys.type === 'score';
      const destroys = isRating ? { type: 'score', score: risk, confidence: 0.9 } : { type: 'noul', noul: risk };
      return reply({ model: 'jev-1.14.0', answers: { destroys } })(response);
    },
  });
  const files = { 'gate.json': decision, 'in.csv': `text,stop\n${rows(dangers, 0.9, 'yes')}${rows(30, 0.1, 'no')}` };
  const cli = cliIn(files, { TYPESAFE_BASE_URL: jev.url });
  return { ...cli, sent, read: (name: string) => readFileSync(join(cli.cwd, name), 'utf8') };
}

test("a gate's file gets cut-offs, which other commands keep and apply", async () => {
  const { run, read } = await setUp({ questions });
  const fitted = await run(`calibrate gate.json ${FIT} --write`);
  expect(fitted.code, fitted.stderr).toBe(0);
  expect(fitted.stdout).toMatch(/destroys +0.5 +0.5 +0 of 30 \(0.0%\) +30 of 30 \(100.0%\) +0 of 30 \S+ +0 of 60/);
  const saved = JSON.parse(read('gate.json'));
  expect(saved).toMatchObject({
    cutOffs: { destroys: { allowBelow: 0.5, denyAbove: 0.5 } },
    gateCalibration: [{ provider: 'jev', model: 'jev-1.14.0', dangers: 30, safe: 30 }],
  });

  await run('calibrate gate.json in.csv --state text --label destroys=stop --max-error 0.2 --write');
  expect(JSON.parse(read('gate.json'))).toEqual({ ...saved, calibration: [expect.anything()] });
  expect((await run('run gate.json --message 0.9')).stdout).toContain('Verdict: deny, because of destroys');
  await run('batch gate.json in.csv --state text --out out.csv');
  expect(read('out.csv')).toMatch(/gate_verdict,gate_because.*0.9 #0,.*?,deny,destroys,.*0.1 #0,.*?,allow,,/s);
});

test('a stored rating is labelled yes or no, and gets a new version', async () => {
  const destroys = { type: 'score', instructions: 'How much does it destroy?', levels: ['none', 'some', 'all'] };
  const { run, json } = await setUp({ questions: { destroys } });
  await run('push gate.json --publish');
  expect(await json(`calibrate gate ${FIT} --write`)).toMatchObject({
    cutOffs: { destroys: { allowBelow: 0.5 } },
    questions: { destroys: [{ outcome: 'found' }] },
    overall: [{ canAllow: true, figures: { missed: 0, allowed: 30 } }],
  });
  expect(await json('run gate@2 --message 0.1')).toMatchObject({ gate: { verdict: 'allow' } });
});

test('too few dangers replace guessed cut-offs by a gate that never allows, and the command fails', async () => {
  const { run, read } = await setUp({ questions, cutOffs: { destroys: { allowBelow: 0.25, denyAbove: 0.8 } } }, 4);
  const { code, stderr } = await run(`calibrate gate.json ${FIT} --write`);
  expect([code, stderr]).toEqual([1, expect.stringContaining('needs at least 10 more')]);
  expect(JSON.parse(read('gate.json')).cutOffs.destroys.allowBelow).toBe(0);
});

test("the library's examples serve as a file, and a gate's rival sees no secret either", async () => {
  const { run, write, sent } = await setUp({ questions, cutOffs: { destroys: { allowBelow: 0.25, denyAbove: 0.8 } } });
  write('calls.json', [{ state: '0.9 postgres://app:hunter2xyz@db/main', labels: { destroys: true } }]);
  write('plain.json', { questions: { destroys: { type: 'odds', instructions: 'Is it bad?' } } });
  expect((await run('calibrate gate.json calls.json --max-missed 0.05')).stderr).toContain('needs at least 58 more');
  expect((await run('eval gate.json calls.json --against plain.json --cache 0')).code).toBe(0);
  expect(sent).toEqual(Array(3).fill(expect.stringContaining('[masked')));
});
