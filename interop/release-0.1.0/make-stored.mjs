// Made stored/ with release 0.1.0, given a built checkout of commit 744753f and an empty PostgreSQL database:
//   node make-stored.mjs CHECKOUT POSTGRES_URL
// The data is synthetic, and every answer is the simulator's. Later releases must open the files as they are, so do not
// make them again.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const [checkout, postgresUrl] = [resolve(process.argv[2]), process.argv[3]];
const { createDecisions, jev, openai } = await import(join(checkout, 'packages/sdk/dist/index.js'));
const { recorded, startSimulator } = await import(join(checkout, 'packages/sdk/dist/testing.js'));
const simulator = await startSimulator();
const providers = [
  jev({ baseUrl: simulator.jev.baseUrl }),
  openai({ baseUrl: simulator.openai.baseUrl, apiKey: 'any' }),
];
const writeJson = (name, value) => writeFileSync(name, `${JSON.stringify(value, null, 2)}\n`);
const decisions = (args) =>
  spawn(process.execPath, [join(checkout, 'apps/cli/bin.js'), ...args.split(' '), '--store', 'memory'], {
    env: { TYPESAFE_BASE_URL: simulator.jev.baseUrl },
    stdio: 'inherit',
  });

mkdirSync(join(import.meta.dirname, 'stored'));
process.chdir(join(import.meta.dirname, 'stored'));

// A calibrated decision file. The vague rows are mislabelled, so that the threshold has something to keep out.
const first = {
  name: 'triage',
  description: 'Synthetic',
  questions: {
    team: { type: 'choice', instructions: 'Which team?', options: { billing: 'Invoice payment', tech: 'App crash' } },
    refund: { type: 'odds', instructions: 'Is a refund wanted?', criteria: { yes: 'Money back' } },
    mood: { type: 'score', instructions: 'How upset?', levels: ['calm', { label: 'angry', description: 'Furious' }] },
  },
  minConfidence: 0.99,
  timeoutMs: 15_000,
};
writeJson('triage.json', first);
const kinds = ['invoice payment,billing', 'app crash,tech', 'invoice payment crash,tech'];
const labelled = Array.from({ length: 240 }, (_, row) => `${row} ${kinds[row % 3]}`);
writeFileSync('labelled.csv', ['text,team', ...labelled].join('\n'));
await once(
  decisions('calibrate triage.json labelled.csv --state text --label team=team --provider jev --max-error 0.1 --write'),
  'close',
);
rmSync('labelled.csv');
const triage = JSON.parse(readFileSync('triage.json', 'utf8'));

// One batch that its budget stopped, and one that was killed.
const tickets = Array.from(
  { length: 8 },
  (_, row) => `${row},"Synthetic ticket ${row}, “café” ${row % 2 ? 'app crash' : 'invoice'}"`,
);
writeFileSync('tickets.csv', `${['id,text', ...tickets].join('\n')}\n`);
const batch = 'batch triage.json tickets.csv --state text --fallback none --concurrency 1';
await once(decisions(`${batch} --out stopped.csv --budget 0.02`), 'close');
const fifth = simulator.jev.requestCount + 5;
const killed = decisions(`${batch} --out killed.jsonl --rate 2`);
while (simulator.jev.requestCount < fifth) await setTimeout(1);
killed.kill('SIGKILL');
await once(killed, 'close');
for (const name of readdirSync('.')) if (name.endsWith('.lock')) rmSync(name, { recursive: true });

// A recording from each provider.
const recorder = createDecisions({ providers: providers.map((each) => recorded(each, { folder: 'recordings' })) });
const replayed = [];
for (const [provider, state] of [
  ['jev', 'Synthetic app crash'],
  ['openai', { synthetic: true, about: 'invoice' }],
]) {
  replayed.push({ provider, state, answers: (await recorder.run(triage, state, { provider })).answers });
}
writeJson('recordings.json', replayed);

// The same history in each store, beside what 0.1.0 read back from it.
for (const [kind, store] of [
  ['sqlite', 'sqlite:sqlite.db'],
  ['postgres', postgresUrl],
]) {
  const client = createDecisions({ providers, store, org: 'synthetic', agent: 'support' });
  await client.credits.add(10, { key: 'invoice-1' });
  for (const definition of [first, triage, { ...first, description: 'Unpublished' }])
    await client.definitions.push(definition);
  await client.definitions.publish('triage', 2);
  for (const _ of ['paid', 'cached'])
    await client.run('triage', 'Synthetic “café” invoice', { cache: { ttlSeconds: 60 }, logState: 'full' });
  simulator.jev.fail('outage', 1);
  await client.run('triage', { synthetic: 'app crash' }, { version: 1 });
  await client.run('absent', 'Synthetic').catch(() => {});
  await client.for({ agent: 'other' }).ask('Synthetic', client.odds('Spam?'));
  writeJson(`${kind}.json`, {
    balance: await client.credits.balance(),
    rows: (await client.logs.list({ allAgents: true })).rows,
    usage: await client.logs.usage({ allAgents: true }),
    versions: await client.definitions.list(),
    current: await client.definitions.get('triage'),
  });
  await client.close();
}
const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', postgresUrl], { encoding: 'utf8' });
writeFileSync('postgres.sql', dump.replace(/^(--.*|\\.*|SET .*)?\n/gm, ''));
await simulator.close();
