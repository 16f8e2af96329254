import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startSimulator } from '@decisions/sdk/testing';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, startNode, temporaryFolder } from '../../../tooling/kit/run-node';
import { reply, serve } from '../../../tooling/kit/test-server';
import { clientIn, PATIENT } from '../test/start-inbox';

/** Starts it, loads the address that it prints, and stops it. */
async function visitConsole(options, ...flags) {
  const { child, output, finished } = startNode(
    [join(ROOT, 'apps/example/dist/console.js'), '--port', '0', ...flags],
    options,
  );
  await expect.poll(output, PATIENT).toMatch(/http:\S+\s/);
  const address = output().match(/http:\S+/)[0];
  const page = await (await fetch(`${address}decision`)).text();
  child.kill('SIGINT');
  return { ...(await finished), page };
}

test('with no store yet, or no key and no model, the console opens on simulated samples that wait for review, and a gate', async () => {
  const hub = await serve(reply('', 403));
  const cwd = temporaryFolder();
  const env = { HF_HUB_OFFLINE: '', TRANSFORMERS_OFFLINE: '', HF_ENDPOINT: hub.url, XDG_CACHE_HOME: cwd };
  const { stderr, page } = await visitConsole({ cwd, env });
  expect([stderr, page]).toEqual([
    expect.stringContaining('SIMULATED'),
    expect.stringMatching(/<b>Simulated:.*example-triage.*refund-gate/),
  ]);
  await visitConsole({ cwd, env: { ...env, DECISIONS_STORE: 'sqlite:own.db' } });
  expect(['own.db', '.decisions/decisions.db'].filter((file) => existsSync(join(cwd, file)))).toEqual([]);
  const { reviews, definitions, logs } = clientIn(cwd, 'simulated.db');
  expect(await reviews.pending()).toMatchObject(Array(9).fill({ why: 'audit', decisionName: 'example-triage' }));
  expect(await definitions.list()).toMatchObject([{ name: 'example-triage', current: true }]);
  expect((await logs.list()).rows.filter(({ costUsd }) => costUsd !== 0)).toEqual([]);
  const { rows } = await logs.list({ decisionName: 'simulated-refund-gate' });
  expect(rows).toMatchObject(
    Array(10).fill({ provider: 'simulated', model: 'scripted-simulated', actions: 0, costUsd: 0 }),
  );
  expect(new Set(rows.map(({ gate }) => gate.verdict))).toEqual(new Set(['allow', 'ask', 'deny']));
});

test('a user’s store gets no simulated gate, and a hosted model’s samples only with --samples', async () => {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const options = { cwd: temporaryFolder(), env: { TYPESAFE_BASE_URL: simulator.jev.baseUrl } };
  const client = clientIn(options.cwd);
  await client.logs.list();
  expect((await visitConsole(options)).stderr).toContain('npm run console -- --samples');
  expect((await visitConsole(options, '--demo')).page).toContain('simulated-refund-gate');
  expect([simulator.jev.requestCount, (await client.logs.list()).rows]).toEqual([0, []]);
  await visitConsole(options, '--samples');
  expect(await client.reviews.pending()).toHaveLength(9);
});
