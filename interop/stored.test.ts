// Files that release 0.1.0 made, opened by this one. release-0.1.0/make-stored.mjs says how they were made.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDecisions, jev, openai } from '@decisions/sdk';
import { recorded } from '@decisions/sdk/testing';
import { expect, onTestFinished, test } from 'vitest';
import { cliIn } from '../tooling/cli';
import { emptyDatabase, SQL_KINDS } from '../tooling/databases';
import { reply, serve } from '../tooling/test-server';

const STORED = join(import.meta.dirname, 'release-0.1.0/stored');
const textOf = (name: string, folder = STORED) => readFileSync(join(folder, name), 'utf8');
const jsonOf = (name: string) => JSON.parse(textOf(name));
const triage = jsonOf('triage.json');
const [{ model, threshold }] = triage.calibration;

/** The calibrated model, as sure of the team as it is told to be. */
const replyWith = (confidence: number) =>
  reply({
    model,
    answers: {
      team: { type: 'choice', choice: 'tech', confidence, probabilities: { billing: 0.02, tech: 0.98 } },
      refund: { type: 'noul', noul: 0.77 },
      mood: { type: 'score', score: 0.5, confidence: 0, probabilities: { 0: 0.5, 1: 0.5 } },
    },
  });

test.for(SQL_KINDS)('its %s store reads as it did, and goes on from there', async (kind, context) => {
  const { address, execute } = await emptyDatabase(kind, context);
  if (kind === 'sqlite') cpSync(join(STORED, 'sqlite.db'), address.replace('sqlite:', ''));
  else await execute(textOf('postgres.sql'));
  const providers = [jev({ baseUrl: (await serve(replyWith(threshold))).url })];
  const client = createDecisions({ providers, store: address, org: 'synthetic', agent: 'support' });
  onTestFinished(client.close);

  const before = jsonOf(`${kind}.json`);
  expect({
    balance: await client.credits.balance(),
    rows: (await client.logs.list({ allAgents: true })).rows,
    usage: await client.logs.usage({ allAgents: true }),
    versions: await client.definitions.list(),
    current: await client.definitions.get('triage'),
  }).toEqual(before);

  expect(await client.credits.add(10, { key: 'invoice-1' })).toBe(before.balance);
  const { decisionVersion, answers, actions } = await client.run('triage', 'Synthetic');
  expect([decisionVersion, answers.team]).toMatchObject([2, { calibrated: true, uncertain: false }]);
  expect(await client.credits.balance()).toBeCloseTo(before.balance - actions, 6);
  expect(await client.definitions.push(triage)).toMatchObject({ version: 4 });
});

test('its calibrated file keeps an answer on the threshold, and doubts one below', async () => {
  const host = await serve(replyWith(threshold));
  const { json } = cliIn({ 'triage.json': textOf('triage.json') }, { TYPESAFE_BASE_URL: host.url });
  const team = async () => (await json('run triage.json --message Synthetic --store memory')).answers.team;
  expect(await team()).toMatchObject({ calibrated: true, uncertain: false });
  host.handler = replyWith(threshold - 0.01);
  expect(await team()).toMatchObject({ calibrated: true, uncertain: true });
});

test.each([
  ['stopped.csv', 1],
  ['killed.jsonl', 0],
])('its half-finished batch %s resumes, and asks only for the rest', async (out, headers) => {
  const host = await serve(replyWith(threshold));
  const { cwd, json } = cliIn({}, { TYPESAFE_BASE_URL: host.url });
  cpSync(STORED, cwd, { recursive: true });
  const summary = await json(`batch triage.json tickets.csv --state text --fallback none --store memory --out ${out}`);
  expect(summary).toMatchObject({ rows: 8, resumed: 4, answered: 8, failed: 0 });
  expect(host.requests.map(({ text }) => text.match(/ticket (\d)/)[1]).sort()).toEqual(['4', '5', '6', '7']);

  const [before, after] = [STORED, cwd].map((folder) => textOf(out, folder).trimEnd().split('\n'));
  expect(after.slice(0, headers + 4)).toEqual(before.slice(0, headers + 4));
  expect(after.slice(headers + 4)).toEqual(Array(4).fill(expect.stringContaining('0.77')));
});

test('its recordings replay the same answers, and ask nobody', async () => {
  const host = await serve(reply('', 500));
  const options = { folder: join(STORED, 'recordings'), mode: 'replay' } as const;
  const providers = [jev({ baseUrl: host.url }), openai({ baseUrl: host.url, apiKey: 'any' })];
  // `onError` hears that the calibration is not for OpenAI.
  const client = createDecisions({ providers: providers.map((each) => recorded(each, options)), onError() {} });
  for (const { provider, state, answers } of jsonOf('recordings.json')) {
    expect((await client.run(triage, state, { provider, fallback: 'none' })).answers).toEqual(answers);
  }
  expect(host.requests).toEqual([]);
});
