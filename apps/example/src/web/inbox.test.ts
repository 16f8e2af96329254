import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../../../tooling/kit/run-node';
import { hang, reply, serve } from '../../../../tooling/kit/test-server';
import { clientIn, PATIENT, startInbox } from '../../test/start-inbox';

const cards = (lanes) => lanes.match(/<article/g)?.length ?? 0;

test('samples are asked once, and a restart keeps every ticket and a newer version', async () => {
  const first = await startInbox();
  for (let number = 10; number <= 101; number++) await first.post('/tickets', { text: `Ticket\0 ${number}` });
  const lanes = await first.get('/tickets');
  expect(cards(lanes)).toBe(101);
  await first.stop();
  const { definitions } = clientIn(first.cwd);
  await definitions.push({ ...(await definitions.get('example-triage')).definition, minConfidence: 0.9 });
  await definitions.publish('example-triage', 2);

  const second = await startInbox({ cwd: first.cwd });
  expect(await second.get('/tickets')).toBe(lanes);
  expect(second.simulator.jev.requestCount).toBe(0);
  expect((await definitions.list()).map(({ current }) => current)).toEqual([false, true]);
});

test('a hosted model’s samples wait for a request, even if it is simulated, and two presses ask them once', async () => {
  const { get, post, simulator } = await startInbox({ samples: false });
  expect([simulator.jev.requestCount, await get('/notice')]).toEqual([0, expect.stringContaining('Ask the samples')]);
  const replies = await Promise.all([post('/samples'), post('/samples')]);
  expect(replies.sort()).toEqual(['Answered 9 of 9.', 'The samples are in the inbox already.']);
  expect([cards(await get('/tickets')), await get('/notice')]).toEqual([9, '']);
});

test('a host that is not the simulator is asked nothing at the start, and the header names it alone', async () => {
  const host = await serve(reply('', 404));
  const env = { TYPESAFE_BASE_URL: '', TYPESAFE_API_KEY: '', OPENAI_BASE_URL: `${host.url}/v1`, OPENAI_API_KEY: 'key' };
  const { get } = await startInbox({ env, samples: false });
  expect(await get('/')).toContain('<p>Answered by OpenAI, with no fallback.</p>');
  expect(host.requests.map(({ path, headers }) => [path, headers.authorization])).toEqual([['/', undefined]]);
});

test('a ticket that was being asked at a crash is kept once, and a label given meanwhile reaches its later call', async () => {
  const host = await serve(reply('', 404));
  const first = await startInbox({ env: { TYPESAFE_BASE_URL: host.url }, samples: false });
  host.handler = hang;
  const lost = first.post('/tickets', { text: 'Refund my invoice' }).catch(() => {});
  await expect.poll(() => first.get('/tickets'), PATIENT).toContain('waiting for the model');
  const second = { text: 'I cannot log in', key: 'a' };
  const alsoLost = first.post('/tickets', second).catch(() => {});
  await expect.poll(() => first.get('/tickets'), PATIENT).toContain(second.text);
  expect(await first.post('/tickets', second)).toMatch(/already. Ticket 2 .*waiting for the model/);
  expect(await first.post('/retry')).toBe('Answered 0 of 0.');
  expect(await first.post('/tickets/1/labels', { refund: 'yes' })).toContain('No label was logged');
  await Promise.all([first.stop('SIGKILL'), lost, alsoLost]);

  const { get, post, stop } = await startInbox({ cwd: first.cwd, samples: false });
  expect(await get('/notice')).toContain('stopped before the model answered');
  // A page that was reloaded has a new key.
  expect(await post('/tickets', { ...second, key: 'b' })).toContain('already. Ticket 2 goes');
  expect(await post('/retry')).toBe('Answered 1 of 1.');
  expect((await get('/tickets')).split(second.text)).toHaveLength(2);
  await stop();
  expect((await clientIn(first.cwd).logs.list()).rows[0].labels).toEqual({ refund: true });
});

test('a correction is checked, and still moves a ticket whose call has left the log', async () => {
  const { post, stop, cwd } = await startInbox({ env: { DECISIONS_STORE: 'memory' } });
  expect(await post('/tickets/1/labels', { team: 'constructor' })).toContain('Give one team');
  expect(await post('/tickets/99/labels', { team: 'tech' })).toBe('There is no such ticket.');
  await stop();
  const restarted = await startInbox({ cwd, env: { DECISIONS_STORE: 'memory' } });
  expect(await restarted.post('/tickets/1/labels', { team: 'tech' })).toMatch(
    /goes to tech, as a person chose. No label was logged: .*has no call/,
  );
});

test.skipIf(process.platform === 'win32').each(['', 'memory'])(
  'tickets are kept from git and from other users, even in a folder that was open (store: "%s")',
  async (store) => {
    const cwd = temporaryFolder();
    const folder = join(cwd, '.decisions');
    mkdirSync(folder);
    writeFileSync(join(folder, 'inbox.db'), '');
    await startInbox({ cwd, env: { DECISIONS_STORE: store } });
    expect(['.', ...readdirSync(folder)].filter((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([]);
    const git = (...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
    git('init');
    expect(git('status', '--porcelain')).toBe('');
  },
);

test('the inbox shows a colleague’s correction, and neither takes it back nor replaces it unseen', async () => {
  const { get, post, cwd } = await startInbox();
  const { reviews } = clientIn(cwd);
  await expect.poll(() => reviews.pending(), PATIENT).toHaveLength(9);
  await post('/tickets/1/labels', { team: 'sales' });
  const { decisionId } = (await clientIn(cwd).logs.list()).rows.find(({ labels }) => labels);
  const labels = async () => (await reviews.get(decisionId)).labels;

  await reviews.label(decisionId, { team: 'billing' });
  expect((await get('/tickets')).match(/To \w+, as a person/g)).toEqual(['To billing, as a person']);
  expect(await post('/tickets/1/labels', { team: '' })).toMatch(/goes to billing.*stands/);
  await reviews.label(decisionId, { refund: true });
  expect(await post('/tickets/1/labels', { refund: 'no' })).toContain('stands');
  await post('/tickets/1/labels', { team: 'tech' });
  expect(await labels()).toEqual({ team: 'tech', refund: true });
  await post('/tickets/1/labels', { team: '' });
  expect(await labels()).toEqual({ team: 'billing', refund: true });

  await reviews.label(decisionId, { team: null });
  expect(await get('/tickets')).not.toContain('as a person chose');
});
