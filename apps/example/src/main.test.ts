import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { local } from '@decisions/sdk/local';
import { startSimulator } from '@decisions/sdk/testing';
import { expect, onTestFinished, test } from 'vitest';
import { cachedFolder } from '../../../packages/local/src/model-folder';
import { ROOT, runNode, temporaryFolder } from '../../../tooling/kit/run-node';
import { reply, serve } from '../../../tooling/kit/test-server';

const MAIN = join(ROOT, 'apps/example/dist/main.js');
const ONLINE = { HF_HUB_OFFLINE: '', TRANSFORMERS_OFFLINE: '' };

async function withKeys() {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const env = {
    TYPESAFE_BASE_URL: simulator.jev.baseUrl,
    OPENAI_BASE_URL: simulator.openai.baseUrl,
    OPENAI_API_KEY: 'key',
  };
  return { simulator, env };
}

test('with no keys it answers from the local model', async ({ skip }) => {
  await local()
    .load()
    .catch((error) => skip(error.message));
  const { code, stdout, stderr } = await runNode([MAIN], { cwd: temporaryFolder() });
  expect([code, stderr]).toEqual([0, expect.stringContaining('using the local model')]);
  expect(stdout).toMatch(/charged twice.*billing \d+%.*local/);
  expect(stdout).not.toContain('SIMULATED');
  // The first line of each ticket's row: its refund odds, and its likeliest level.
  const rows = [...stdout.matchAll(/^│ \d+ +│[^│]+│ (\d+)% +│[^│]+│ (\w+) \d+%/gm)];
  const refunds = rows.map(([, odds]) => (Number(odds) > 70 ? 'high' : Number(odds) < 20 ? 'low' : odds));
  expect(refunds).toEqual(['high', 'low', 'low', 'low', 'low', 'high', 'low', 'low', 'high']);
  expect([rows[1][2], rows[5][2], rows[6][2]]).toEqual(['annoyed', 'angry', 'calm']);
});

test('when only the large model cannot be fetched it says so, and carries on with the small one', async ({ skip }) => {
  const model = 'Xenova/all-MiniLM-L6-v2';
  await local({ model })
    .load()
    .catch((error) => skip(error.message));
  const cwd = temporaryFolder();
  const link = join(cwd, 'decisions/models', model);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(cachedFolder({ model }), link, 'junction');
  const hub = await serve(reply('', 403));
  const { code, stdout, stderr } = await runNode([MAIN], {
    cwd,
    env: { ...ONLINE, HF_ENDPOINT: hub.url, XDG_CACHE_HOME: cwd },
  });
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/could not fetch .*deberta.*403.*\n.*does not rate frustration/),
  ]);
  expect(stdout).toMatch(/charged twice.*billing \d+% +│ - +│ local/);
  expect(stdout).not.toContain('SIMULATED');
});

test('when the model cannot be fetched it says why, and marks every answer simulated', async () => {
  const hub = await serve(reply('', 403));
  const cwd = temporaryFolder();
  const { code, stdout, stderr } = await runNode([MAIN], {
    cwd,
    env: { ...ONLINE, HF_ENDPOINT: hub.url, XDG_CACHE_HOME: cwd },
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining('answered 403')]);
  expect(stdout.match(/│ SIMULATED/g)).toHaveLength(9);
  expect(stdout).toMatch(
    /example-triage, version 1.\nCredits spent: 0.04 actions. Balance: 99.96. Cache hits, which are free: 1/,
  );
  expect(stdout).toContain('a person: unsure');
});

test("with keys it falls back, and shows a user's text as text", async () => {
  const { simulator, env } = await withKeys();
  simulator.jev.fail('outage');
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'mine.csv'), '\uFEFFWeek 4\r\nId;Text\r\n\r\n1;"Refunds, please\u001b[2J"\r\n');
  const { code, stdout } = await runNode([MAIN, 'mine.csv'], { cwd, env });
  expect(code).toBe(0);
  expect(stdout).toMatch(/Refunds, please\uFFFD\[2J.*openai.*\n.*fallback/);
});

test('a file with no text column is refused by name', async () => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'mine.csv'), 'id,body\n1,Hello\n');
  const { code, stderr } = await runNode([MAIN, 'mine.csv'], { cwd, env: (await withKeys()).env });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/has no column "text".*id, body\.\n$/)]);
});
