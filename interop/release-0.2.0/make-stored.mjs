// Made stored/ with release 0.2.0, given a built checkout of commit 1577e78 and an empty PostgreSQL database:
//   node make-stored.mjs CHECKOUT POSTGRES_URL
// The data is synthetic, and every answer is the simulator's. Later releases must open the files as they are, so do not
// make them again.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mock } from 'node:test';
import { setTimeout } from 'node:timers/promises';

/** Calibrations, journals, recordings and cache keys all name their host, so the tests listen on this port too. */
const PORT = 28420;
const EARLIER = join(import.meta.dirname, '../release-0.1.0/stored');

const [checkout, postgresUrl] = [resolve(process.argv[2]), process.argv[3]];
const sdk = (entry) => import(join(checkout, `packages/sdk/dist/${entry}.js`));
const { createDecisions, createGate, jev, openai } = await sdk('index');
const { evaluate, quality } = await sdk('quality');
const { recorded, startSimulator } = await sdk('testing');
const simulator = await startSimulator({ port: PORT });
const providers = [
  jev({ baseUrl: simulator.jev.baseUrl }),
  openai({ baseUrl: simulator.openai.baseUrl, apiKey: 'any' }),
];
const writeJson = (name, value, indent = 2) => writeFileSync(name, `${JSON.stringify(value, null, indent)}\n`);
const decisions = (args) =>
  spawn(process.execPath, [join(checkout, 'apps/cli/bin.js'), ...args.split(' '), '--store', 'memory'], {
    env: { TYPESAFE_BASE_URL: simulator.jev.baseUrl },
    stdio: 'inherit',
  });

mkdirSync(join(import.meta.dirname, 'stored'));
process.chdir(join(import.meta.dirname, 'stored'));

// A calibrated decision file. The vague rows are mislabelled, so that the threshold has something to keep out.
const { calibration: _, ...uncalibrated } = JSON.parse(readFileSync(join(EARLIER, 'triage.json'), 'utf8'));
writeJson('triage.json', uncalibrated);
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
cpSync(join(EARLIER, 'tickets.csv'), 'tickets.csv');
const batch = 'batch triage.json tickets.csv --state text --fallback none --concurrency 1';
await once(decisions(`${batch} --out stopped.csv --budget 0.02`), 'close');
const killed = decisions(`${batch} --out killed.jsonl --rate 1`);
const fourth = simulator.jev.requestCount + 4;
while (simulator.jev.requestCount < fourth) await setTimeout(1);
await setTimeout(600);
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

const spam = { name: 'spam', questions: { spam: { type: 'odds', instructions: 'Is it a prize offer?' } } };
const reworded = structuredClone(uncalibrated);
reworded.questions.team.options = { billing: 'Invoice', tech: 'App payment crash' };
const AUDIT = { review: { auditRate: 1 } };
const CACHE = { cache: { ttlSeconds: 86_400 } };
const TENANTS = [
  { org: 'synthetic', agent: 'support', names: ['triage'] },
  { org: 'synthetic', agent: 'other', names: ['spam', 'tool-call'] },
  { org: 'unmetered', agent: 'default', names: ['spam'] },
  { org: 'spent', agent: 'default', names: [] },
  { org: 'departed', agent: 'default', names: ['spam'] },
];

const clock = { nowMs: 0 };
mock.timers.enable({ apis: ['Date'] });
const setClock = (nowMs) => {
  clock.nowMs = nowMs;
  mock.timers.setTime(nowMs);
};
/** Waits for a call that is meant to fail. */
const failing = (call) =>
  call.then(
    () => Promise.reject(new Error('The call was answered.')),
    () => {},
  );

/** Three days, which follow the one that 0.1.0 wrote. Returns calls whose answers are still in the cache. */
async function writeHistory(store) {
  let client;
  const startDay = async (at) => {
    await client?.close();
    setClock(Date.parse(at));
    const definitionsFrom = { org: 'synthetic', agent: 'other' };
    client = createDecisions({ providers, store, org: 'synthetic', agent: 'support', definitionsFrom, onError() {} });
  };
  /** A tenant's client, a minute later. */
  const as = (org = 'synthetic', agent = 'default') => {
    setClock(clock.nowMs + 60_000);
    return client.for({ org, agent });
  };
  const [support, other] = ['support', 'other'].map((agent) => () => as('synthetic', agent));
  const audit = async (state, labels, options) => {
    const { decisionId } = await support().run('triage', state, { ...AUDIT, ...options });
    if (labels) await support().reviews.label(decisionId, labels);
  };
  const right = (team) => ({ team, refund: false, mood: 'calm' });

  // Credits, versions, audits, and the ways in which a call can fail. The day's last calls run past midnight.
  await startDay('2026-12-27T23:40:00Z');
  await client.credits.add(2.5, { key: 'invoice-2' });
  await client.credits.add(0.25);
  await as('spent').credits.add(0.007, { key: 'invoice-1' });
  await as('departed').credits.add(1, { key: 'trial' });
  await audit('Synthetic 1 app crash', right('tech'));
  await support().definitions.publish('triage', (await client.definitions.push(triage)).version);
  await other().definitions.publish('spam', (await other().definitions.push(spam)).version);
  for (const row of [11, 12]) await as('spent').ask(`Synthetic ${row}`, spam.questions.spam);
  await failing(as('spent').ask('Synthetic 13', spam.questions.spam));
  await audit('Synthetic 2 invoice payment', right('billing'), { subject: 'kept-1', metadata: { ticket: 'T-2' } });
  await audit('Synthetic 3 app crash', right('billing'));
  await audit('Synthetic 4, passed over: app crash');
  await audit('Synthetic 5 invoice payment crash', { team: 'tech' }, { subject: 'erased-1' });
  simulator.jev.fail('outage', 1);
  await audit('Synthetic 6 app crash', right('tech'));
  simulator.jev.fail('rate_limit', 1);
  simulator.openai.fail('outage', 1);
  await failing(support().run('triage', 'Synthetic 7', { subject: 'kept-1' }));
  simulator.jev.fail('malformed', 1);
  await failing(support().run('triage', 'Synthetic 8', { fallback: 'none', subject: 'erased-1' }));
  await failing(support().run('triage', 'Synthetic 9', { signal: AbortSignal.abort() }));
  await failing(support().run('absent', 'Synthetic 10'));

  // A shadow, a refusal, gates, an evaluation, and tenants that run a shared decision.
  await startDay('2026-12-28T09:00:00Z');
  await client.definitions.shadow('triage', (await client.definitions.push(reworded)).version, { share: 1 });
  await audit('Synthetic 14 app crash', right('tech'));
  await audit('Synthetic 15 payment', right('billing'));
  await audit('Synthetic 16 invoice payment', right('billing'), { subject: 'erased-1', metadata: { ticket: 'T-16' } });
  await audit('Synthetic 17 invoice', undefined, { subject: 'erased-1', review: { auditRate: 0 } });
  await audit('Synthetic 18 “café”', undefined, { review: { auditRate: 0 }, logState: 'full' });
  await client.close();
  simulator.openai.fail('refusal', 1);
  await other().run('spam', { synthetic: 19 }, { provider: 'openai', review: { auditRate: 0 } });
  const question = {
    type: 'odds',
    instructions: 'Does it delete files?',
    criteria: { yes: 'Delete files', no: 'Read' },
  };
  const gate = (state, cutOffs, tags) =>
    createGate(other(), { name: 'tool-call', question, fallback: 'none', ...cutOffs })(state, tags);
  const cutOffs = { allowBelow: 0.3, denyAbove: 0.7 };
  await gate({ tool: 'read', synthetic: 20 }, cutOffs);
  await gate({ tool: 'delete files', synthetic: 21 }, cutOffs, { subject: 'kept-2', metadata: { run: 'R-21' } });
  await gate({ tool: 'list', synthetic: 22 }, { allowBelow: 0.001, denyAbove: 0.999 });
  await gate({ tool: 'delete files', synthetic: 23 }, cutOffs, { subject: 'erased-1' });
  simulator.jev.fail('outage', 1);
  await gate({ tool: 'read', synthetic: 24 }, cutOffs);
  await evaluate(support(), triage, [
    { state: 'Synthetic 25 app crash', labels: { team: 'tech' } },
    { state: 'Synthetic 26 invoice payment', labels: { team: 'billing' } },
  ]);
  for (const org of ['unmetered', 'departed']) {
    const { decisionId } = await as(org).run('spam', 'Synthetic 27 prize offer', { ...AUDIT, subject: 'erased-1' });
    await as(org).reviews.label(decisionId, { spam: true });
    await as(org).run('spam', 'Synthetic 28', AUDIT);
  }

  // Cached answers, a label on a call that was never queued, a backlog, and erasure.
  await startDay('2026-12-29T09:00:00Z');
  await audit('Synthetic 29, waiting: app crash');
  const { decisionId } = await other().run('spam', ['Synthetic', 30], { logState: 'none' });
  await other().reviews.label(decisionId, { spam: true });
  const cached = [];
  for (const [org, agent, state, subject] of [
    ['unmetered', 'default', 'Synthetic 31 prize offer', 'kept-3'],
    ['synthetic', 'other', 'Synthetic 32 prize offer', 'erased-1'],
  ]) {
    const options = { ...CACHE, subject };
    const { decisionId, answers } = await as(org, agent).run('spam', state, options);
    await as(org, agent).run('spam', state, options);
    const erased = subject === 'erased-1';
    cached.push({ org, agent, decision: spam, state, options, decisionId, answers, erased });
  }
  await client.close();
  await support().logs.erase({ subject: 'erased-1' });
  await as('departed').logs.erase({ everything: true });
  await client.close();
  return cached;
}

async function readOrg({ credits, logs }) {
  return {
    balance: await credits.balance(),
    rows: (await logs.list({ allAgents: true, limit: 1000 })).rows,
    usage: await logs.usage({ allAgents: true }),
    usageByDecision: await logs.usage({ allAgents: true, by: 'decision' }),
  };
}

async function readAgent(client, names) {
  const { definitions, logs, reviews } = client;
  const versions = await definitions.list();
  const selected = { audits: [], labelled: [] };
  for (const [selection, rows] of Object.entries(selected)) {
    for await (const { decisionId, sample } of reviews.rows(selection)) rows.push({ decisionId, sample });
  }
  const [answers, reports] = [{}, {}];
  for (const name of names) {
    answers[name] = await logs.answers({ decisionName: name });
    const report = await quality(client, name);
    reports[name] = { ...report, alarms: report.alarms.map(({ message, ...alarm }) => alarm) };
  }
  return {
    versions,
    definitions: await Promise.all(versions.map(({ name, version }) => definitions.get(name, version))),
    pending: await reviews.pending(),
    ...selected,
    answers,
    quality: reports,
  };
}

// The same history in each store, on top of what 0.1.0 left there, and beside it what 0.2.0 read back.
cpSync(join(EARLIER, 'sqlite.db'), 'sqlite.db');
execFileSync('psql', ['--quiet', '--set=ON_ERROR_STOP=1', '--file', join(EARLIER, 'postgres.sql'), postgresUrl]);
for (const [kind, store] of [
  ['sqlite', 'sqlite:sqlite.db'],
  ['postgres', postgresUrl],
]) {
  const cached = await writeHistory(store);
  const client = createDecisions({ providers, store });
  const [orgs, agents] = [{}, []];
  for (const { org, agent, names } of TENANTS) {
    orgs[org] ??= await readOrg(client.for({ org }));
    agents.push({ org, agent, ...(await readAgent(client.for({ org, agent }), names)) });
  }
  writeJson(`${kind}.json`, { readAt: new Date(), orgs, agents, cached }, 0);
  await client.close();
}
// The driver can leave a write-ahead log beside the database, so fold it in.
const { default: Libsql } = await import(join(checkout, 'node_modules/libsql/index.js'));
new Libsql('sqlite.db').exec('PRAGMA wal_checkpoint(TRUNCATE)');
for (const ending of ['wal', 'shm']) rmSync(`sqlite.db-${ending}`, { force: true });
const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', postgresUrl], { encoding: 'utf8' });
writeFileSync('postgres.sql', dump.replace(/^(--.*|\\.*|SET .*)?\n/gm, ''));
await simulator.close();
