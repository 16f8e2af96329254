// Made stored/ with release 0.3.0, given a built checkout of commit 0209a23 and an empty PostgreSQL database:
//   node make-stored.mjs CHECKOUT POSTGRES_URL
// The data is synthetic, and every answer is the simulator's. Later releases must open the files as they are, so do not
// make them again.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { mock } from 'node:test';
import { setTimeout } from 'node:timers/promises';

/** Calibrations, journals, recordings and cache keys all name their host, so the tests listen on this port too. */
const PORT = 28420;
const EARLIER = join(import.meta.dirname, '../release-0.2.0/stored');

const [checkout, postgresUrl] = [resolve(process.argv[2]), process.argv[3]];
const sdk = (entry) => import(join(checkout, `packages/sdk/dist/${entry}.js`));
const { createDecisions, createGate, jev, openai } = await sdk('index');
const { calibrate, calibrateGate, fitLevels, quality } = await sdk('quality');
const { recorded, startSimulator } = await sdk('testing');
const { Keyv } = createRequire(join(checkout, 'packages/stores/package.json'))('keyv');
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

// A decision with fitted levels and a threshold. The simulator scores a calm writer 0.5, so the cut point must rise.
const measurer = createDecisions({ providers });
const JEV = { provider: 'jev', fallback: 'none' };
const examplesOf = (count, kinds) =>
  Array.from({ length: count }, (_, row) => {
    const [text, labels] = kinds[row % kinds.length];
    return { state: `Synthetic ${row} ${text}`, labels };
  });
const { calibration: _, ...uncalibrated } = JSON.parse(readFileSync(join(EARLIER, 'triage.json'), 'utf8'));
const moods = examplesOf(80, [
  ['app crash', { mood: 'calm' }],
  ['furious', { mood: 'angry' }],
]);
const teams = examplesOf(240, [
  ['invoice payment', { team: 'billing' }],
  ['app crash', { team: 'tech' }],
  ['invoice payment crash', { team: 'tech' }],
]);
const { decision: fitted } = await fitLevels(measurer, uncalibrated, moods, JEV);
const { decision: triage } = await calibrate(measurer, fitted, teams, { ...JEV, maxError: 0.1 });
writeJson('triage.json', triage);
const results = await Promise.all(moods.map(({ state }) => measurer.run(triage, state)));
const taughtState = moods[results.findIndex(({ answers }) => answers.mood.taught)].state;

// A gate with guessed cut-offs, and the same one calibrated.
const guessed = {
  name: 'tool-call',
  questions: { deletes: { type: 'odds', instructions: 'Does it delete files?' } },
  cutOffs: { deletes: { allowBelow: 0.3, denyAbove: 0.7 } },
  fallback: 'none',
};
const calls = examplesOf(80, [
  ['read', { deletes: false }],
  ['delete files', { deletes: true }],
]);
const { decision: toolCall } = await calibrateGate(measurer, guessed, calls, { maxMissed: 0.1, maxBlocked: 0.1 });
writeJson('tool-call.json', toolCall);

// One batch that its budget stopped, and one that was killed. Their rows have subjects.
cpSync(join(EARLIER, 'tickets.csv'), 'tickets.csv');
const batch = 'batch triage.json tickets.csv --state text --subject-column id --fallback none --concurrency 1';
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
  ['jev', taughtState],
  ['openai', { synthetic: true, about: 'invoice' }],
]) {
  replayed.push({ provider, state, answers: (await recorder.run(triage, state, { provider })).answers });
}
writeJson('recordings.json', replayed);

const OWNER = { org: 'synthetic', agent: 'support' };
const AUDIT = { review: { auditRate: 1 } };
const POLICY = { usdPerDay: 1, usdPerMonth: 10 };
mock.timers.enable({ apis: ['Date'] });

/** Three days. Returns what a test needs to go on from them. */
async function writeHistory(store) {
  const prices = { jev: { costUsd: () => 0.25 } };
  const client = createDecisions({ providers, store, prices, ...OWNER });
  const { credits, definitions, logs, reviews } = client;
  /** The client, a minute later. */
  const later = (tenant = client) => {
    mock.timers.tick(60_000);
    return tenant;
  };
  const publish = async (decision) => definitions.publish(decision.name, (await definitions.push(decision)).version);
  const audit = async (state, options) => (await later().run('triage', state, { ...AUDIT, ...options })).decisionId;
  const gate = (state, options) => createGate(later(), { decision: 'tool-call', ...AUDIT })(state, options);
  const capped = client.for({ org: 'capped', policy: POLICY });
  const spend = () => later(capped).run(guessed, 'Synthetic read');
  const right = { team: 'tech', refund: false, mood: 'calm' };

  // A day that is pruned, but for its labelled call.
  mock.timers.setTime(Date.parse('2026-12-27T09:00:00Z'));
  await credits.add(10, { key: 'invoice-1' });
  await publish(triage);
  await reviews.label(await audit('Synthetic, labelled: app crash'), right);
  await audit('Synthetic, pruned: invoice payment');
  await spend();

  // Each verdict under each kind of cut-off, a taught answer, and labels with a history.
  mock.timers.setTime(Date.parse('2026-12-28T09:00:00Z'));
  await logs.prune({ until: new Date() });
  for (const decision of [guessed, toolCall]) {
    await publish(decision);
    await reviews.label((await gate('Synthetic read')).decisionId, { deletes: false });
    await reviews.label((await gate('Synthetic delete files')).decisionId, { deletes: true });
    simulator.jev.fail('outage', 1);
    await gate('Synthetic, in an outage');
  }
  await reviews.label(await audit(taughtState), right);
  const unlabellable = await audit('Synthetic, unclear');
  await reviews.markUnlabellable(unlabellable, true, { undoKey: 'marked' });
  const relabelled = await audit('Synthetic, relabelled: app crash');
  await reviews.label(relabelled, right, { undoKey: 'first' });
  await reviews.label(relabelled, { team: 'billing' }, { undoKey: 'second' });

  // A cap that is spent, and two cached answers. The eraser has another cache, so only its mark keeps one from use.
  mock.timers.setTime(Date.parse('2026-12-29T09:00:00Z'));
  for (let call = 0; call < 4; call++) await spend();
  await assert.rejects(spend(), { code: 'decision_insufficient_credits' });
  const cached = {};
  for (const subject of ['kept', 'erased']) {
    cached[subject] = [`Synthetic, ${subject}: app crash`, { cache: { ttlSeconds: 86_400 }, subject }];
    await later().run('triage', ...cached[subject]);
  }
  await client.close();
  const eraser = createDecisions({ providers, store, cache: new Keyv(), ...OWNER });
  await later(eraser).logs.erase({ subject: 'erased' });
  await later(eraser).close();
  return { policy: POLICY, taughtState, unlabellable, relabelled, cached };
}

async function readOrg({ credits, logs }) {
  return {
    balance: await credits.balance(),
    rows: (await logs.list({ allAgents: true, limit: 1000 })).rows,
    usage: await logs.usage({ allAgents: true }),
    usageByDecision: await logs.usage({ allAgents: true, by: 'decision' }),
    spent: await credits.spent(),
    completeSince: await logs.completeSince(),
  };
}

// The same history in each store, and beside it what 0.3.0 read back.
for (const [kind, store] of [
  ['sqlite', 'sqlite:sqlite.db'],
  ['postgres', postgresUrl],
]) {
  const history = await writeHistory(store);
  const client = createDecisions({ providers, store, ...OWNER });
  const { definitions, logs, reviews } = client;
  const [orgs, answers, reports] = [{}, {}, {}];
  for (const org of ['synthetic', 'capped']) orgs[org] = await readOrg(client.for({ org, policy: POLICY }));
  for (const name of ['triage', 'tool-call']) {
    answers[name] = await logs.answers({ decisionName: name });
    const report = await quality(client, name);
    reports[name] = { ...report, alarms: report.alarms.map(({ message, ...alarm }) => alarm) };
  }
  const versions = await definitions.list();
  const read = {
    versions,
    definitions: await Promise.all(versions.map(({ name, version }) => definitions.get(name, version))),
    pending: await reviews.pending(),
  };
  writeJson(`${kind}.json`, { readAt: new Date(), ...history, orgs, ...read, answers, quality: reports }, 0);
  await client.close();
}
await simulator.close();
// The driver can leave a write-ahead log beside the database, so fold it in.
const { default: Libsql } = await import(join(checkout, 'node_modules/libsql/index.js'));
new Libsql('sqlite.db').exec('PRAGMA wal_checkpoint(TRUNCATE)');
for (const ending of ['wal', 'shm']) rmSync(`sqlite.db-${ending}`, { force: true });
const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', postgresUrl], { encoding: 'utf8' });
writeFileSync('postgres.sql', dump.replace(/^(--.*|\\.*|SET .*)?\n/gm, ''));
