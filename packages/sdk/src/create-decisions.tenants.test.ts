import { inspect } from 'node:util';
import { createDecisions, jev } from '@decisions/sdk';
import { expect, test, vi } from 'vitest';
import { collect } from '../../../tooling/kit/fake-clock';
import { jevReply, questions } from '../../../tooling/kit/fixtures';
import { reply, serve } from '../../../tooling/kit/test-server';

test('orgs take turns for a connection, live calls go before batch rows, and no provider hears of an org', async () => {
  let open: () => void;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  const server = await serve((response) => void opened.then(() => reply(jevReply)(response)));
  const hosted = jev({ baseUrl: server.url, maxConnections: 1 });
  const decide = vi.fn((request, options) => hosted.decide(request, options));
  const client = createDecisions({ providers: [{ ...hosted, decide }], defaults: { timeoutMs: 15_000 } });
  const ask = (org, state) => client.for({ org }).ask({ state, questions });

  const work = [ask('org-busy', 'first')];
  await vi.waitUntil(() => server.requests.length === 1, 10_000);
  work.push(collect(client.for({ org: 'org-bulk' }).batch({ name: 'triage', questions }, ['row', 'row'])));
  await vi.waitUntil(() => decide.mock.calls.length === 3, 10_000);
  work.push(...['busy', 'busy', 'busy', 'busy', 'quiet', 'quiet'].map((name) => ask(`org-${name}`, name)));
  await vi.waitUntil(() => decide.mock.calls.length === 9, 10_000);
  open();
  await Promise.all(work);

  expect(server.requests.map(({ body }) => body.state).join(' ')).toBe('first busy quiet busy quiet busy busy row row');
  expect(inspect([decide.mock.calls, server.requests], { depth: 6, showHidden: true })).not.toContain('org-');
});
