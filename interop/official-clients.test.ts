import { TypeSafeClient } from '@typesafe-ai/sdk';
import OpenAI from 'openai';
import { expect, test } from 'vitest';
import { cliIn } from '../tooling/kit/cli';

async function simulate(flags = '') {
  const { output, child, finished } = cliIn({}).start(`simulate --port 0 --json ${flags}`.trim());
  await expect.poll(output, { timeout: 30_000 }).toContain('\n');
  return { child, finished, ...JSON.parse(output()) };
}

const message = 'Please refund the charge on my invoice. '.repeat(2000);

test("TypeSafe's client gets answers from the simulator, compressed or not", async () => {
  const { TYPESAFE_BASE_URL: baseURL } = await simulate();
  const encodings = [];
  const spy = (url, init) => {
    encodings.push(new Headers(init.headers).get('content-encoding'));
    return fetch(url, init);
  };
  const client = new TypeSafeClient({ apiKey: 'any', baseURL, fetch: spy });
  const questions = {
    team: { type: 'choice', instructions: 'Who?', criteria: { tech: 'Faults', billing: 'Refund, invoice' } },
  };
  for (const state of [message.slice(0, 40), message]) {
    expect(await client.systemOne({ state, questions })).toMatchObject({
      model: expect.stringMatching(/-simulated$/),
      answers: { team: { choice: 'billing' } },
    });
  }
  // It compresses only where Node has zstd.
  if (process.versions.zstd) expect(encodings).toContain('zstd');
});

test("OpenAI's client meets an injected fault, and then gets answers", async () => {
  const { OPENAI_BASE_URL: baseURL, child, finished } = await simulate('--openai-fault rate_limit --times 1');
  const client = new OpenAI({ apiKey: 'any', baseURL, maxRetries: 0 });
  const ask = () =>
    client.decisions.create({
      model: 'gpt-6-luna',
      input: message,
      questions: [{ type: 'predicate', instructions: 'Refund the invoice?' }],
    });
  await expect(ask()).rejects.toBeInstanceOf(OpenAI.RateLimitError);
  expect((await ask()).answers[0].probability).toBeGreaterThan(0.9);
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ code: 0, stderr: expect.stringContaining('SIMULATED') });
});

test('an unknown fault is wrong usage', async () => {
  expect(await cliIn({}).run('simulate --jev-fault fire')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"outage"'),
  });
});
