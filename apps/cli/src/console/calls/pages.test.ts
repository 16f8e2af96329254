import { Decisions } from '@decisions/sdk';
import { expect, onTestFinished, test, vi } from 'vitest';
import { desk, triage } from '../../../../../tooling/kit/console';
import { createApp } from '../app';

const text = (markup) => markup.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');

function visit(client) {
  const app = createApp(client, { org: 'default', agent: 'default' }, 'token');
  const request = (path, init) => app.request(`http://localhost/token/${path}`, init);
  const markup = async (path) => (await (await request(path)).text()).split('<main>')[1];
  const label = async (id, question, seen, label) => {
    const fields = { label: JSON.stringify({ decisionId: id, question, seen, label }) };
    const init = { method: 'POST', headers: { origin: 'http://localhost' }, body: new URLSearchParams(fields) };
    const response = await request(`call?id=${id}`, init);
    const next = response.headers.get('location');
    return [response.status, text(await (next ? await request(next) : response).text())];
  };
  return { request, markup, label, read: async (path) => text(await markup(path)) };
}

test('a label is set, corrected and removed, but never over a colleague’s change or on an erased call', async (context) => {
  const { client } = await desk(context);
  const { markup, label } = visit(client);
  const questions = { ...triage.questions, spam: Decisions.odds('Spam?') };
  const { decisionId: id } = await client.run({ ...triage, questions }, 'tech', { subject: 'ann' });
  const labels = async () => (await client.reviews.get(id)).labels;

  await label(id, 'team', null, 'sales');
  await label(id, 'spam', null, false);
  await label(id, 'team', 'sales', 'tech');
  expect(await labels()).toEqual({ team: 'tech', spam: false });
  for (const [seen, wanted] of [
    [null, 'billing'],
    ['sales', 'billing'],
    ['sales', null],
  ])
    expect(await label(id, 'team', seen, wanted)).toEqual([409, expect.stringMatching(/Not saved.*set to tech/)]);
  expect((await label(id, 'team', 'tech', 'typo'))[0]).toBe(400);
  await label(id, 'spam', false, null);
  expect(await labels()).toEqual({ team: 'tech' });

  const both = await Promise.all(['sales', 'billing'].map((each) => visit(client).label(id, 'team', 'tech', each)));
  expect(both.map(([status]) => status).sort()).toEqual([303, 409]);

  await client.logs.erase({ subject: 'ann' });
  expect(await label(id, 'team', 'sales', 'tech')).toEqual([400, expect.stringContaining('erased')]);
  expect(await labels()).toBeUndefined();
  expect(await markup(`call?id=${id}`)).not.toContain('<form');
});

test('a call that cannot be labelled says so, until it is reopened or labelled', async (context) => {
  const { client } = await desk(context);
  const { request, read, label } = visit(client);
  const { decisionId: id } = await client.run(triage, 'tech');
  await client.reviews.markUnlabellable(id);
  for (const path of ['calls', `call?id=${id}`]) expect(await read(path)).toContain('cannot be labelled');
  const body = new URLSearchParams({ reopen: 'true' });
  await request(`call?id=${id}`, { method: 'POST', headers: { origin: 'http://localhost' }, body });
  expect(await client.reviews.pending()).toHaveLength(1);

  await client.reviews.markUnlabellable(id);
  await label(id, 'team', null, 'sales');
  expect(await read(`call?id=${id}`)).not.toContain('cannot be labelled');
});

test('the filter finds a short id beyond the first page, and names pasted with spaces', async (context) => {
  const { client } = await desk(context);
  const run = async (subject) => (await client.run(triage, 'tech', { subject, review: false })).decisionId;
  const [ann, bob, spaced] = [await run('ann'), await run('bob'), await run('bob ')];
  await Promise.all(Array.from({ length: 1001 }, () => run('other')));
  const found = async (filter) =>
    (await visit(client).markup(`calls?${new URLSearchParams(filter)}`)).match(/(?<=call\?id=)\w+/g);

  for (const id of [ann, ann.slice(-8), ` ${ann.slice(-8).toUpperCase()} `]) expect(await found({ id })).toEqual([ann]);
  expect(await found({ id: ann.slice(-8), subject: 'bob' })).toBeNull();
  expect(await found({ subject: ' ann\t', decision: 'triage ' })).toEqual([ann]);
  expect([await found({ subject: 'bob' }), await found({ subject: 'bob ' })]).toEqual([[bob], [spaced]]);
});

test('usage is the whole org’s, for the period that it names, with the command’s CSV', async (context) => {
  const { client, cli } = await desk(context);
  const { request, markup, read } = visit(client);
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  for (const [at, agent] of [
    ['2026-01-31T23:59:59Z', 'default'],
    ['2026-02-01T00:00:00Z', 'default'],
    ['2026-02-28T23:59:59Z', '=sales, "é"\u202e'],
    ['2026-03-01T00:00:00Z', 'default'],
  ]) {
    vi.setSystemTime(new Date(at));
    await client.for({ org: 'default', agent }).run(triage, 'tech');
  }
  await client.for({ org: 'other' }).run(triage, 'tech');

  expect(await read('usage')).toMatch(/Usage: March 2026.*Total calls 1 /);
  expect(await read('usage?period=2026-02')).toMatch(/Total calls 2 .*Total charged 2 actions/);
  for (const [query, title] of [
    ['since=2026-02-01', 'Since 2026-02-01'],
    ['since=14d', 'Since 2026-02-15'],
    ['period=2020-05', 'May 2020'],
  ])
    expect(await markup(`usage?${query}`)).toContain(`selected>${title}<`);
  for (const query of ['period=2026-13', 'by=week']) expect((await request(`usage?${query}`)).status).toBe(400);

  vi.useRealTimers();
  for (const [query, flags] of [
    ['period=2026-02&by=decision', '--month 2026-02 --by decision'],
    ['period=2026-02-01', '--since 2026-02-01'],
  ]) {
    const csv = await (await request(`usage.csv?${query}`)).text();
    expect(csv).toContain('sales');
    expect(csv).toBe((await cli.run(`usage ${flags} --csv`)).stdout);
  }
});

test('a call shows its own shadow’s answer beside the live one', async (context) => {
  const { client, deploy, send } = await desk(context);
  await deploy(triage);
  await client.definitions.push({ ...triage, questions: { team: { ...triage.questions.team, instructions: 'last' } } });
  await client.definitions.shadow('triage', 2, { share: 1 });
  const [id] = await send('triage', 'billing sales', 'tech');
  await vi.waitFor(async () => expect((await client.logs.list({ purpose: 'shadow' })).rows).toHaveLength(2));

  expect(await visit(client).read(`call?id=${id}`)).toMatch(
    /Answer billing .*Shadow’s answer sales Version 2.*Live .*billing 95\.0%.*Shadow .*sales 95\.0%/,
  );
});

test('a gate’s call leads with the risks that decided it', async (context) => {
  const { client } = await desk(context);
  const gate = {
    name: 'gate',
    questions: { mild: Decisions.odds('Mild?'), leaks: Decisions.odds('Leaks?') },
    cutOffs: { mild: { allowBelow: 0.1, denyAbove: 0.95 }, leaks: { allowBelow: 0.2, denyAbove: 0.5 } },
  };
  const shown = async (state) => {
    const { decisionId } = await client.run(gate, state).catch((error) => error);
    return visit(client).read(`call?id=${decisionId}`);
  };
  expect(await shown('ls')).toMatch(
    /verdict: deny Decided by leaks .*leaks 0\.9 0\.2 0\.5 deny mild 0\.9 0\.1 0\.95 ask/,
  );
  expect(await shown('fail')).toContain('verdict: ask The call failed');
});

test('the confirmation says what publishing does to a running shadow', async (context) => {
  const { client, deploy } = await desk(context);
  const { read } = visit(client);
  await deploy(triage);
  for (const minConfidence of [0.6, 0.7]) await client.definitions.push({ ...triage, minConfidence });
  expect(await read('publish?name=triage&version=2')).not.toContain('shadow');
  await client.definitions.shadow('triage', 2);
  expect(await read('publish?name=triage&version=2')).toContain('ends the shadow');
  expect(await read('publish?name=triage&version=3')).toMatch(/Version 2 .*shadow.*compared with version 3/);
});

test('a saved label is confirmed, and no way to keep a state is promised against a policy', async (context) => {
  const { client } = await desk(context);
  const { read, label } = visit(client);
  const { decisionId: id } = await client.run(triage, 'tech', { review: false });
  expect(await read(`call?id=${id}`)).toMatch(/not kept.*policy allows/);
  expect((await label(id, 'team', null, 'sales'))[1]).toMatch(/Saved\. The label of team is sales/);
  expect((await label(id, 'team', 'sales', null))[1]).toMatch(/Saved\. The label of team is removed/);
});
