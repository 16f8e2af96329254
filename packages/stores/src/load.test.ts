import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createDecisions } from '@decisions/sdk';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../../../tooling/kit/databases';
import { custom, hosts, jevReply, oddsReply, oneQuestion, openaiReply, questions } from '../../../tooling/kit/fixtures';
import { provided } from '../../../tooling/kit/provided';
import { ROOT, runNode, startNode, temporaryFolder } from '../../../tooling/kit/run-node';
import { reply } from '../../../tooling/kit/test-server';
import { watchDrivers } from '../../../tooling/kit/watch-drivers';

async function allRows(client) {
  const rows = [];
  for (let page = { next: undefined }, first = true; first || page.next; first = false) {
    page = await client.logs.list({ limit: 1000, cursor: page.next, allAgents: true });
    rows.push(...page.rows);
  }
  return rows;
}

describe.each(SQL_KINDS)('%s', (kind) => {
  test('four processes, one killed: a row for each call that returned, and a balance and usage that match the rows', {
    timeout: 180_000,
  }, async (context) => {
    const { address } = await emptyDatabase(kind, context);
    const byState =
      (good, ...failing: string[]) =>
      (response, request) =>
        (failing.some((word) => request.text.includes(word)) ? reply('', 503) : reply(good))(response, request);
    const all = await hosts({ jev: byState(jevReply, 'divert', 'doomed'), openai: byState(openaiReply, 'doomed') });
    const client = createDecisions({ store: address });
    onTestFinished(client.close);
    await client.credits.add(1000);

    const env = {
      DECISIONS_STORE: address,
      TYPESAFE_BASE_URL: all.jev.url,
      OPENAI_BASE_URL: all.openai.url,
      OPENAI_API_KEY: 'key',
    };
    const script = `
      import { Decisions } from '@decisions/sdk';
      let next = 0;
      await Promise.all(Array.from({ length: 16 }, async () => {
        while (next < 3200) {
          const count = next++;
          const state = count % 7 === 0 ? 'repeated' : (count % 11 === 0 ? 'divert' : count % 13 === 0 ? 'doomed' : 'plain') + process.pid + '/' + count;
          const cache = { ttlSeconds: state === 'repeated' ? 600 : 0 };
          const outcome = await Decisions.ask({ state, questions: ${JSON.stringify(questions)}, cache, timeoutMs: 15000 }).catch((error) => error);
          console.log(outcome.decisionId);
        }
      }));
      await Decisions.close();`;
    const workers = [1, 2, 3, 4].map(() =>
      startNode(['--input-type=module', '-e', script], { cwd: join(ROOT, 'apps/example'), env }),
    );
    await vi.waitUntil(() => workers[0].output().split('\n').length > 800, { timeout: 120_000 });
    workers[0].child.kill('SIGKILL');
    const finished = await Promise.all(workers.map((worker) => worker.finished));
    expect(finished.map(({ code }) => code)).toEqual([null, 0, 0, 0]);

    const returned = finished.flatMap(({ stdout }) => stdout.split('\n').slice(0, -1));
    const rows = await allRows(client);
    const logged = new Set(rows.map(({ decisionId }) => decisionId));
    expect(returned.length).toBeGreaterThan(10_000);
    expect(returned.filter((id) => !logged.has(id))).toEqual([]);
    expect(logged.size).toBe(rows.length);
    for (const field of ['cached', 'fallback', 'error'])
      expect(rows.filter((row) => row[field]).length).toBeGreaterThan(500);
    const charged = rows.reduce((total, { actions }) => total + Math.round(actions * 1e6), 0);
    expect(await client.credits.balance()).toBe((1e9 - charged) / 1e6);
    await client.logs.prune({ until: new Date(Date.now() + 1) });
    expect(await client.logs.usage({ by: 'decision' })).toMatchObject([{ calls: rows.length, actions: charged / 1e6 }]);
  });

  test('a large log is read through indexes, and streams in a small heap', { timeout: 300_000 }, async (context) => {
    const count = Number(process.env.DECISIONS_TEST_LOG_ROWS ?? 200_000);
    const { address, execute, select } = await emptyDatabase(kind, context);
    const sentBy = watchDrivers();
    const client = createDecisions({ store: address });
    onTestFinished(client.close);
    await client.credits.add(1);
    await execute(`
      WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < ${count})
      INSERT INTO decisions_log (decision_id, at_ms, org, agent, is_cached, micro_actions, body)
      SELECT 'dec_' || n, 1767225600000, 'default', 'default', 0, 0,
        '{"decisionId":"dec_' || n || '","at":"2026-01-01T00:00:00.000Z","state":{"text":"${'x'.repeat(300)}"}}' FROM counted;
      INSERT INTO decisions_accounts (org) SELECT decision_id FROM decisions_log LIMIT 5000;
      ANALYZE`);

    const plansOf = async (work: () => Promise<unknown>) => {
      const explain = (sql: string) => select(`EXPLAIN ${kind === 'sqlite' ? 'QUERY PLAN' : ''} ${sql}`);
      return JSON.stringify(await Promise.all((await sentBy(work)).map(explain)));
    };
    const { next: cursor } = await client.logs.list();
    for (const query of [{}, { cursor }, { allAgents: true }]) {
      const plans = await plansOf(() => client.logs.list(query));
      expect(plans).toMatch(/decisions_log_by_(agent|org)/);
      expect(plans).not.toMatch(/TEMP B-TREE|Sort|SCAN|Seq Scan/);
    }
    expect(await plansOf(() => client.credits.balance())).toMatch(/index/i);

    const cli = [
      '--max-old-space-size=48',
      join(ROOT, 'apps/cli/bin.js'),
      'logs',
      '--all',
      '--json',
      '--store',
      address,
    ];
    const { code, stdout } = await runNode(cli);
    expect([code, stdout.split('\n').length - 1]).toEqual([0, count]);
  });
});

test('a heap of 256 MB outlasts an outage with large states under review, and every charge is written', async (context) => {
  const { address, execute, select } = await emptyDatabase('sqlite', context);
  const client = createDecisions({ store: address });
  onTestFinished(client.close);
  await client.credits.add(10);
  await execute("CREATE TRIGGER outage BEFORE INSERT ON decisions_log BEGIN SELECT RAISE(FAIL, 'down'); END");
  const script = `
    import { randomBytes } from 'node:crypto';
    import { once } from 'node:events';
    import { createDecisions } from '@decisions/sdk';
    const decide = async () => (${JSON.stringify(oddsReply())});
    const provider = { ...${JSON.stringify(custom('mine', async () => oddsReply()))}, decide };
    const client = createDecisions({ providers: [provider], store: ${JSON.stringify(address)}, onError() {} });
    const questions = ${JSON.stringify(oneQuestion.questions)};
    const ask = () => client.ask({ state: randomBytes(50_000).toString('hex'), questions, review: { auditRate: 1 } });
    for (let round = 0; round < 60; round++) await Promise.all(Array.from({ length: 50 }, ask));
    const mended = once(process, 'SIGUSR2');
    const keepAlive = setInterval(() => {}, 1000);
    console.log('answered');
    await mended;
    await client.close();
    clearInterval(keepAlive);`;
  const { child, output, finished } = startNode(['--max-old-space-size=256', '--input-type=module', '-e', script], {
    cwd: join(ROOT, 'apps/example'),
  });
  await vi.waitUntil(() => output().includes('answered') || child.signalCode || child.exitCode, { timeout: 55_000 });
  expect(await select('SELECT seq FROM decisions_log')).toEqual([]);
  await execute('DROP TRIGGER outage');
  child.kill('SIGUSR2');
  expect(await finished).toMatchObject({ code: 0, stderr: '' });
  expect(await client.credits.balance()).toBe(4);
  expect(await client.logs.usage({ by: 'decision' })).toMatchObject([{ calls: 3000, actions: 6 }]);
});

test('PostgreSQL crashes and restarts under load: answers keep coming, and each charge lands once', async (context) => {
  provided('DECISIONS_TEST_POSTGRES', context);
  const folder = temporaryFolder();
  const port = (await runNode(['tooling/kit/free-port.mjs'])).stdout.trim();
  const server = (action: string) => promisify(execFile)(join(ROOT, 'tooling/kit/postgres.sh'), [action, folder, port]);
  await server('start');
  onTestFinished(async () => void (await server('crash')));

  const onError = vi.fn();
  const slow = custom('mine', () => new Promise((resolve) => setTimeout(resolve, 5, oddsReply())));
  const client = createDecisions({
    providers: [slow],
    store: `postgres://postgres@127.0.0.1:${port}/postgres`,
    onError,
  });
  await client.credits.add(1000);
  const ids: string[] = [];
  let running = true;
  const load = Promise.all(
    Array.from({ length: 8 }, async () => {
      while (running) ids.push((await client.ask(oneQuestion)).decisionId);
    }),
  );
  const moreAnswers = (target = ids.length + 300) => vi.waitUntil(() => ids.length > target, { timeout: 30_000 });

  await moreAnswers();
  await server('crash');
  await moreAnswers();
  await server('start');
  await moreAnswers();
  running = false;
  await load;
  await client.close();

  expect(onError).toHaveBeenCalled();
  expect((await allRows(client)).map(({ decisionId }) => decisionId).sort()).toEqual(ids.sort());
  expect(await client.credits.balance()).toBe((1e9 - ids.length * 2000) / 1e6);
  expect(await client.logs.usage({ by: 'decision' })).toMatchObject([{ calls: ids.length }]);
  await client.close();
});
