// Files that earlier releases made, opened by this one. Each release's make-stored.mjs says how they were made.
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDecisions, type DecisionClient, jev, openai } from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { recorded } from '@decisions/sdk/testing';
import { describe, expect, onTestFinished, type TestContext, test, vi } from 'vitest';
import { cliIn } from '../tooling/kit/cli';
import { emptyDatabase, SQL_KINDS } from '../tooling/kit/databases';
import { type Handler, reply, serve, type TestServer } from '../tooling/kit/test-server';

type SqlKind = (typeof SQL_KINDS)[number];

/** Tests take turns on one port, so a connection must not outlive its request. */
const NO_REUSE = { connection: 'close' };

function filesOf(release: string) {
  const stored = join(import.meta.dirname, `release-${release}/stored`);
  const textOf = (name: string) => readFileSync(join(stored, name), 'utf8');
  const jsonOf = (name: string) => JSON.parse(textOf(name));
  const triage = jsonOf('triage.json');
  const [{ model, threshold, source }] = triage.calibration;

  /** The calibrated model, as sure of the team as it is told to be. */
  const replyWith = (confidence: number): Handler => {
    const answers = {
      team: { type: 'choice', choice: 'tech', confidence, probabilities: { billing: 0.02, tech: 0.98 } },
      refund: { type: 'noul', noul: 0.77 },
      mood: { type: 'score', score: 0.5, confidence: 0, probabilities: { 0: 0.5, 1: 0.5 } },
    };
    return reply({ model, answers }, 200, NO_REUSE);
  };

  /** A server at the address that the files name, if they name one. It waits while another run has the port. */
  async function serveHost(handler: Handler): Promise<TestServer> {
    const host = await serve(handler);
    if (source === undefined) return host;
    const { origin, hostname, port } = new URL(source);
    await once(host.server.close(), 'close');
    await vi.waitFor(() => once(host.server.listen(Number(port), hostname), 'listening'), { timeout: 20_000 });
    return Object.assign(host, { url: origin });
  }

  /** A client of a copy of the store, and what the release itself read from that store. */
  async function openStore(kind: SqlKind, context: TestContext) {
    const { address, execute } = await emptyDatabase(kind, context);
    if (kind === 'sqlite') cpSync(join(stored, 'sqlite.db'), address.replace('sqlite:', ''));
    else await execute(textOf('postgres.sql'));
    const host = await serveHost(replyWith(threshold));
    const providers = [jev({ baseUrl: host.url }), openai({ baseUrl: `${host.url}/v1`, apiKey: 'any' })];
    const client = createDecisions({ providers, store: address, org: 'synthetic', agent: 'support' });
    onTestFinished(client.close);
    return { client, host, before: jsonOf(`${kind}.json`) };
  }

  return { stored, textOf, jsonOf, triage, threshold, replyWith, serveHost, openStore };
}

async function readOrg({ credits, logs }: DecisionClient) {
  return {
    balance: await credits.balance(),
    rows: (await logs.list({ allAgents: true, limit: 1000 })).rows,
    usage: await logs.usage({ allAgents: true }),
  };
}

/** Erasing in 0.2.0 left these behind, and the migration removes them. */
function withoutLeftovers({ wording, thresholds, choices, ...row }) {
  return { ...row, attempts: row.attempts?.map(({ message, requestId, ...attempt }) => attempt) };
}

async function readSamples({ reviews }: DecisionClient, selection: 'audits' | 'labelled') {
  const found = [];
  for await (const { decisionId, sample } of reviews.rows(selection)) found.push({ decisionId, sample });
  return found;
}

describe.each([
  { release: '0.1.0', current: 2, next: 4 },
  { release: '0.2.0', current: 4, next: 6 },
  // Its file is the same as its latest version, so a push adds none.
  { release: '0.3.0', current: 1, next: 1, batchFlags: ' --subject-column id' },
])('release $release', ({ release, current, next, batchFlags = '' }) => {
  const { stored, textOf, jsonOf, triage, threshold, replyWith, serveHost, openStore } = filesOf(release);

  test.for(SQL_KINDS)('its %s store goes on from where it was', async (kind, context) => {
    const { client, before } = await openStore(kind, context);
    const { balance } = before.orgs?.synthetic ?? before;
    expect(await client.credits.add(10, { key: 'invoice-1' })).toBe(balance);
    const { decisionVersion, answers, actions } = await client.run('triage', 'Synthetic');
    expect([decisionVersion, answers.team]).toMatchObject([current, { calibrated: true, uncertain: false }]);
    expect(await client.credits.balance()).toBeCloseTo(balance - actions, 6);
    expect(await client.definitions.push(triage)).toMatchObject({ version: next });
  });

  test('its calibrated file keeps an answer on the threshold, and doubts one below', async () => {
    const host = await serveHost(replyWith(threshold));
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
    const host = await serveHost(replyWith(threshold));
    const { cwd, json } = cliIn({}, { TYPESAFE_BASE_URL: host.url });
    cpSync(stored, cwd, { recursive: true });
    const summary = await json(
      `batch triage.json tickets.csv --state text --fallback none --store memory --out ${out}${batchFlags}`,
    );
    expect(summary).toMatchObject({ rows: 8, resumed: 4, answered: 8, failed: 0 });
    expect(host.requests.map(({ text }) => text.match(/ticket (\d)/)[1]).sort()).toEqual(['4', '5', '6', '7']);

    const [before, after] = [stored, cwd].map((folder) =>
      readFileSync(join(folder, out), 'utf8').trimEnd().split('\n'),
    );
    expect(after.slice(0, headers + 4)).toEqual(before.slice(0, headers + 4));
    expect(after.slice(headers + 4)).toEqual(Array(4).fill(expect.stringContaining('0.77')));
  });

  test('its recordings replay the same answers, and ask nobody', async () => {
    const host = await serveHost(reply('', 500, NO_REUSE));
    const options = { folder: join(stored, 'recordings'), mode: 'replay' } as const;
    const providers = [jev({ baseUrl: host.url }), openai({ baseUrl: `${host.url}/v1`, apiKey: 'any' })];
    // `onError` hears that the calibration is not for OpenAI.
    const client = createDecisions({ providers: providers.map((each) => recorded(each, options)), onError() {} });
    for (const { provider, state, answers } of jsonOf('recordings.json')) {
      expect((await client.run(triage, state, { provider, fallback: 'none' })).answers).toEqual(answers);
    }
    expect(host.requests).toEqual([]);
  });
});

/**
 * Two figures that 0.2.0 gave were wrong. Version 2 of triage gave Jev the wording and thresholds of version 4, so its one
 * labelled audit counts there too. And the shared decision that a tenant runs is live, even to a reader without `definitionsFrom`.
 */
function corrected({ groups, ...report }) {
  const carried = groups.map((group) => {
    if (group.version !== 4 || group.provider !== 'jev')
      return { ...group, live: group.live || group.shared, carriedOver: 0 };
    const { accuracy, interval, errorAmongKept, errorBound, confusions, ...own } = group;
    return { ...own, audited: own.audited + 1, carriedOver: 1 };
  });
  return { ...report, groups: carried };
}

describe.each(SQL_KINDS)('the %s store', (kind) => {
  test('of 0.1.0 reads as it did', async (context) => {
    const { client, before } = await filesOf('0.1.0').openStore(kind, context);
    expect({
      ...(await readOrg(client)),
      versions: await client.definitions.list(),
      current: await client.definitions.get('triage'),
    }).toEqual(before);
  });

  const { openStore } = filesOf('0.2.0');

  test('of 0.2.0 has every balance, row and total', async (context) => {
    const { client, before } = await openStore(kind, context);
    for (const [org, expected] of Object.entries(before.orgs)) {
      const tenant = client.for({ org });
      const usageByDecision = await tenant.logs.usage({ allAgents: true, by: 'decision' });
      const rows = expected.rows.map((row) => (row.erased ? withoutLeftovers(row) : row));
      expect({ ...(await readOrg(tenant)), usageByDecision }, org).toEqual({ ...expected, rows });
    }
  });

  test('of 0.2.0 has every version, review and figure', async (context) => {
    const { client, before } = await openStore(kind, context);
    // A week later, its unlabelled audits would be stale.
    vi.setSystemTime(before.readAt);
    onTestFinished(() => void vi.useRealTimers());
    for (const { org, agent, answers, quality: reports, ...expected } of before.agents) {
      const tenant = client.for({ org, agent });
      const versions = await tenant.definitions.list();
      expect({
        versions,
        definitions: await Promise.all(versions.map(({ name, version }) => tenant.definitions.get(name, version))),
        pending: await tenant.reviews.pending(),
        audits: await readSamples(tenant, 'audits'),
        labelled: await readSamples(tenant, 'labelled'),
      }).toEqual(expected);
      // A report may gain figures, but those that it had must stay.
      for (const decisionName of Object.keys(answers)) {
        expect(await tenant.logs.answers({ decisionName })).toMatchObject(answers[decisionName]);
        expect(await quality(tenant, decisionName)).toMatchObject(corrected(reports[decisionName]));
      }
    }
  });

  test('of 0.2.0 takes labels, erases a subject, and still refuses an org that spent its credits', async (context) => {
    const { client, before } = await openStore(kind, context);
    const [{ decisionId }, ...rest] = before.agents[0].pending;
    await client.reviews.label(decisionId, { team: 'tech', refund: false, mood: 'calm' });
    expect(await client.reviews.pending()).toEqual(rest);

    expect(await client.logs.erase({ subject: 'kept-1' })).toBe(2);
    expect((await client.logs.list({ subject: 'kept-1' })).rows).toEqual([]);
    expect(await client.logs.usage({ allAgents: true })).toEqual(before.orgs.synthetic.usage);

    const call = client.for({ org: 'spent' }).ask('Synthetic', client.odds('Spam?'));
    await expect(call).rejects.toMatchObject({ code: before.orgs.spent.rows[0].error.code });
  });

  test('of 0.2.0 serves a cached answer that has not expired, unless its call was erased', async (context) => {
    const { client, host, before } = await openStore(kind, context);
    vi.setSystemTime(before.readAt);
    onTestFinished(() => void vi.useRealTimers());
    const { org, agent, decision, state, options, answers } = before.cached[0];
    expect(await client.for({ org, agent }).run(decision, state, options)).toMatchObject({ cached: true, answers });
    expect(host.requests).toEqual([]);

    const erased = before.cached.find((call) => call.erased);
    const answer = { type: 'noul', noul: 0.5 };
    host.handler = reply({ model: 'jev-1.14.0', answers: { spam: answer } }, 200, NO_REUSE);
    const again = client
      .for({ org: erased.org, agent: erased.agent })
      .run(erased.decision, erased.state, erased.options);
    expect(await again).toMatchObject({ cached: false });
  });
});

describe('what 0.3.0 added', () => {
  const { jsonOf, triage, threshold, replyWith, serveHost, openStore } = filesOf('0.3.0');

  /** Spend, cached answers and audits all age, so the clock is set to when the release read its store. */
  async function openAsRead(kind: SqlKind, context: TestContext) {
    const opened = await openStore(kind, context);
    vi.setSystemTime(opened.before.readAt);
    onTestFinished(() => void vi.useRealTimers());
    return opened;
  }

  test.for(SQL_KINDS)('its %s store has every row, total, dollar, version and figure', async (kind, context) => {
    const { client, before } = await openAsRead(kind, context);
    for (const [org, expected] of Object.entries(before.orgs)) {
      const tenant = client.for({ org, policy: before.policy });
      const read = {
        ...(await readOrg(tenant)),
        usageByDecision: await tenant.logs.usage({ allAgents: true, by: 'decision' }),
        spent: await tenant.credits.spent(),
        completeSince: await tenant.logs.completeSince(),
      };
      expect(JSON.parse(JSON.stringify(read)), org).toEqual(expected);
    }
    const { definitions, logs, reviews } = client;
    expect(await definitions.list()).toEqual(before.versions);
    const versions = before.versions.map(({ name, version }) => definitions.get(name, version));
    expect(await Promise.all(versions)).toEqual(before.definitions);
    expect(await reviews.pending()).toEqual(before.pending);
    for (const decisionName of Object.keys(before.answers)) {
      expect(await logs.answers({ decisionName })).toMatchObject(before.answers[decisionName]);
      expect(await quality(client, decisionName)).toMatchObject(before.quality[decisionName]);
    }
  });

  test.for(SQL_KINDS)('its %s store keeps a cap, a prune, an erasure and what can be undone', async (kind, context) => {
    const { client, host, before } = await openAsRead(kind, context);
    const { logs, reviews } = client;
    const capped = client.for({ org: 'capped', policy: before.policy }).run(triage, 'Synthetic');
    await expect(capped).rejects.toMatchObject({ code: 'decision_insufficient_credits' });
    const partOfPrunedDay = logs.usage({ until: new Date('2026-12-27T09:01:30Z') });
    await expect(partOfPrunedDay).rejects.toMatchObject({ code: 'decision_not_found' });

    expect(await client.run('triage', ...before.cached.kept)).toMatchObject({ cached: true });
    expect(host.requests).toEqual([]);
    expect(await client.run('triage', ...before.cached.erased)).toMatchObject({ cached: false });
    const today = (await logs.usage()).filter(({ day }) => before.readAt.startsWith(day));
    expect(today).toMatchObject([{ calls: 4, cached: 1 }]);

    await reviews.undo(before.relabelled, 'second');
    expect((await reviews.get(before.relabelled)).labels).toEqual({ team: 'tech', refund: false, mood: 'calm' });
    await reviews.undo(before.unlabellable, 'marked');
    const waiting = (await reviews.pending()).map(({ decisionId }) => decisionId);
    expect(waiting).toEqual([before.unlabellable, ...before.pending.map(({ decisionId }) => decisionId)]);
  });

  test('its files keep their fitted levels, taught states and calibrated cut-offs', async () => {
    const host = await serveHost(replyWith(threshold));
    const client = createDecisions({ providers: [jev({ baseUrl: host.url })], onError() {} });
    const mood = async (state: string) => (await client.run(triage, state)).answers.mood;
    const untaught = await mood('Synthetic');
    // Without the cut point, this score is `angry`.
    expect(untaught).toMatchObject({ score: 0.5, level: 'calm' });
    expect(untaught).not.toHaveProperty('taught');
    expect(await mood(jsonOf('sqlite.json').taughtState)).toMatchObject({ taught: true });

    const toolCall = jsonOf('tool-call.json');
    const [{ model, allowBelow, denyAbove }] = toolCall.gateCalibration;
    const verdictAt = async (noul: number, state: unknown = 'Synthetic') => {
      host.handler = reply({ model, answers: { deletes: { type: 'noul', noul } } }, 200, NO_REUSE);
      return (await client.run(toolCall, state)).gate.verdict;
    };
    expect(await verdictAt(allowBelow - 0.005)).toBe('allow');
    expect(await verdictAt(allowBelow)).toBe('ask');
    expect(await verdictAt(denyAbove + 0.005)).toBe('deny');
    expect(await verdictAt(0, { shape: 'not measured' })).toBe('ask');
  });
});
