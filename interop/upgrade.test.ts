// Release 0.1.0, built from its commit, beside this one on one store. Every answer is simulated.
import * as current from '@decisions/sdk';
import { quality } from '@decisions/sdk/quality';
import { checkStore } from '@decisions/sdk/testing';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { emptyDatabase, SQL_KINDS } from '../tooling/kit/databases';
import { custom, failure, oddsReply, oneQuestion, questions } from '../tooling/kit/fixtures';
import { MEMBER_PRICE, startMember } from '../tooling/kit/fleet-member';
import { buildRelease, type EarlierRelease, isInClone, RELEASE_0_1_0 } from './earlier-release';

const PRICE_MICRO = MEMBER_PRICE * 1e6;
const WHY_SKIPPED = `Commit ${RELEASE_0_1_0.slice(0, 7)}, release 0.1.0, is not in this clone, so upgrades go untested.`;
const check = { name: 'check', questions: oneQuestion.questions };

let release: EarlierRelease | undefined;
let earlier: typeof current;
let earlierTesting: { checkStore: typeof checkStore };

beforeAll(async () => {
  if (!isInClone(RELEASE_0_1_0)) return console.warn(WHY_SKIPPED);
  release = await buildRelease(RELEASE_0_1_0);
  earlier = await import(release.urlOf('index'));
  earlierTesting = await import(release.urlOf('testing'));
});
afterAll(() => release?.remove());
beforeEach(({ skip }) => {
  if (!release) skip(WHY_SKIPPED);
});

function clientOf(sdk, store) {
  const simulated = custom('simulated', async () => ({ ...oddsReply(), model: 'simulated-1' }), MEMBER_PRICE);
  const client = sdk.createDecisions({ providers: [simulated], store });
  onTestFinished(client.close);
  return client;
}

test('the earlier build is not this release', async () => {
  const error = await failure(clientOf(earlier, 'memory').ask({ ...oneQuestion, subject: 'ann' }));
  expect(error).toMatchObject({ code: 'decision_invalid', message: expect.stringContaining('subject') });
});

describe.each(SQL_KINDS)('%s', (kind) => {
  describe.each(['0.1.0', 'this release'])('opened first by %s', (opener) => {
    /** The second client has not touched the store yet. */
    async function sharedStore(context) {
      const database = await emptyDatabase(kind, context);
      const [old, now] = [clientOf(earlier, database.address), clientOf(current, database.address)];
      const [first, second] = opener === '0.1.0' ? [old, now] : [now, old];
      await first.credits.add(10, { key: 'opening' });
      return { ...database, old, now, first, second };
    }

    test('one release goes on billing while the other joins, and the balance adds up', async (context) => {
      const { address, select } = await emptyDatabase(kind, context);
      const sdks = [release.urlOf('index'), undefined];
      const [firstSdk, secondSdk] = opener === '0.1.0' ? sdks : sdks.toReversed();
      const eightAtOnce = (loop: string) => `await Promise.all(Array.from({ length: 8 }, async () => { ${loop} }));`;
      const first = startMember(address, {
        sdk: firstSdk,
        prepare: 'await client.credits.add(1000);',
        work: `let stopped = false;
          process.once('SIGUSR2', () => { stopped = true; });
          ${eightAtOnce('while (!stopped) await ask(client);')}`,
      });
      const moreAnswers = (target = first.answered().length + 50) =>
        vi.waitUntil(() => first.answered().length >= target, { timeout: 30_000 });
      await first.ready;
      first.go();
      await moreAnswers();

      const second = startMember(address, {
        sdk: secondSdk,
        prepare: 'await client.credits.add(500);',
        work: eightAtOnce('for (let call = 0; call < 25; call++) await ask(client);'),
      });
      await second.ready;
      second.go();
      expect(await second.finished).toMatchObject({ code: 0 });
      await moreAnswers();
      first.go();
      expect(await first.finished).toMatchObject({ code: 0 });

      expect([...first.refused(), ...second.refused()]).toEqual([]);
      expect(second.answered()).toHaveLength(200);
      const answered = [...first.answered(), ...second.answered()];
      const charges = await select(`SELECT decision_id FROM decisions_log WHERE micro_actions = ${PRICE_MICRO}`);
      expect(charges.map((row) => row.decision_id).sort()).toEqual(answered.sort());
      for (const sdk of [earlier, current])
        expect(await clientOf(sdk, address).credits.balance()).toBe((1500e6 - answered.length * PRICE_MICRO) / 1e6);
    });

    test("each reads the other's rows, top-ups, definitions and cached answers", async (context) => {
      const { old, now, first, second } = await sharedStore(context);
      for (const [name, writer, reader] of [
        ['from-first', first, second],
        ['from-second', second, first],
      ]) {
        const options = { cache: { ttlSeconds: 600 } };
        await writer.definitions.push({ ...check, name });
        await writer.definitions.publish(name, 1);
        const paid = await writer.run(name, name, options);
        // A cache write need not be over when the call returns.
        await writer.close();
        expect(paid).toMatchObject({ cached: false });
        expect(await reader.run(name, name, options)).toMatchObject({
          cached: true,
          answers: paid.answers,
          decisionVersion: 1,
        });
        expect(await reader.definitions.get(name)).toEqual(await writer.definitions.get(name));
      }
      await now.ask({ ...oneQuestion, name: 'tagged', subject: 'ann', metadata: { ticket: '7' } });

      const { rows } = await now.logs.list();
      expect(rows).toHaveLength(5);
      expect((await old.logs.list()).rows).toEqual(rows);
      expect(await old.logs.usage()).toEqual(await now.logs.usage());
      expect(await second.credits.add(10, { key: 'opening' })).toBe((10e6 - 3 * PRICE_MICRO) / 1e6);
    });

    test('a definition that uses no new field is stored byte for byte as before', async (context) => {
      const { select, first, second } = await sharedStore(context);
      const everyOldOption = {
        description: 'Sorts a ticket – “as is” 😀',
        provider: 'auto',
        fallback: 'none',
        timeoutMs: 3000,
        minConfidence: 0.7,
        region: 'eu',
        zeroRetention: true,
        cache: { ttlSeconds: 60 },
        logState: 'full',
        model: 'simulated-1',
        calibration: [
          {
            question: 'team',
            wording: '0123456789abcdef',
            provider: 'simulated',
            model: 'simulated-1',
            threshold: 0.8,
            maxError: 0.05,
            labels: 200,
          },
        ],
      };
      for (const definition of [check, { ...everyOldOption, questions, name: 'full' }]) {
        const { name } = definition;
        await first.definitions.push(definition);
        expect(await second.definitions.push(definition)).toEqual({ name, version: 1, created: false });
        await second.for({ agent: 'other' }).definitions.push(definition);
        const [one, other] = await select(`SELECT body FROM decisions_definitions WHERE name = '${name}'`);
        expect(other.body).toBe(one.body);
      }
    });

    test('the new filters, usage by decision and erasure take in the rows of 0.1.0', async (context) => {
      const { old, now, first, second } = await sharedStore(context);
      const ids = new Map([old, now].map((client) => [client, {}]));
      // In one order, the rows of 0.1.0 are there before the store is upgraded. In the other they come after.
      for (const client of [first, second]) {
        const { version } = await client.definitions.push({ ...check, description: client === old ? 'old' : 'new' });
        await client.definitions.publish('check', version);
        Object.assign(ids.get(client), {
          version,
          named: (await client.run('check', 'text')).decisionId,
          unnamed: (await client.ask({ ...oneQuestion, ...(client === now && { subject: 'ann' }) })).decisionId,
          failed: (await failure(client.run('missing', 'text'))).decisionId,
        });
      }
      const [before, after] = [ids.get(old), ids.get(now)];
      const answered = [before.named, before.unnamed, after.named, after.unnamed];

      for (const [query, expected] of [
        [{ purpose: 'live' }, [...answered, before.failed, after.failed]],
        [{ purpose: 'shadow' }, []],
        [{ model: 'simulated-1' }, answered],
        [{ model: 'simulated-2' }, []],
        [{ decisionVersion: before.version }, [before.named]],
        [{ decisionVersion: after.version }, [after.named]],
        [{ subject: 'ann' }, [after.unnamed]],
        [{ error: true }, [before.failed, after.failed]],
      ]) {
        const label = JSON.stringify(query);
        const { rows } = await now.logs.list(query);
        expect(rows.map(({ decisionId }) => decisionId).sort(), label).toEqual(expected.sort());
        const calls = (await now.logs.usage(query)).reduce((total, day) => total + day.calls, 0);
        expect(calls, label).toBe(expected.length);
      }
      const invoice = await now.logs.usage({ by: 'decision' });
      expect(invoice).toMatchObject([
        { calls: 2, failed: 0, actions: 2 * MEMBER_PRICE },
        { decisionName: 'check', calls: 2, failed: 0, actions: 2 * MEMBER_PRICE },
        { decisionName: 'missing', calls: 2, failed: 2, actions: 0 },
      ]);

      await now.logs.erase({ everything: true });
      expect((await old.logs.list()).rows.map(({ answers }) => answers)).toEqual(Array(6).fill(undefined));
      expect(await now.logs.usage({ by: 'decision' })).toEqual(invoice);
    });

    test('the rows of 0.1.0 take labels and are counted, and it runs a name that has a shadow', async (context) => {
      const { address, old, now, first } = await sharedStore(context);
      for (const description of ['live', 'shadow']) await first.definitions.push({ ...check, description });
      await first.definitions.publish('check', 1);
      const { decisionId } = await old.run('check', 'text');
      await now.definitions.shadow('check', 2, { share: 1 });
      await old.definitions.push({ ...check, description: 'later' });
      for (const client of [clientOf(earlier, address), now]) await client.run('check', 'text');
      await now.reviews.label(decisionId, { yes: false });
      await now.close();

      expect((await now.reviews.get(decisionId)).labels).toEqual({ yes: false });
      expect(await quality(now, 'check')).toMatchObject({
        groups: [{ version: 1, calls: 3, audited: 0 }],
        shadow: { version: 2, questions: [{ compared: 1 }] },
      });
    });
  });

  test('0.1.0 refuses a stored decision that asks for review, and does not run it unaudited', async (context) => {
    const { address } = await emptyDatabase(kind, context);
    const { definitions } = clientOf(current, address);
    await definitions.publish('check', (await definitions.push({ ...check, review: { auditRate: 1 } })).version);
    expect((await failure(clientOf(earlier, address).run('check', 'text'))).message).toContain('review');
  });

  test("this release's store passes the checkStore of 0.1.0", async (context) => {
    const { address } = await emptyDatabase(kind, context);
    const { [kind]: open } = await (kind === 'sqlite'
      ? import('@decisions/sdk/sqlite')
      : import('@decisions/sdk/postgres'));
    const store = open(address.replace(/^sqlite:/, ''));
    onTestFinished(() => store.close());
    await earlierTesting.checkStore(store);
  });
});

// The memory store of 0.1.0 stands in for a user's own: it has none of the new methods, and ignores the new filters.
describe('a store written for 0.1.0', () => {
  test('passes the checkStore of both releases', async () => {
    expect(await earlierTesting.checkStore(earlier.memoryStore())).not.toEqual([]);
    expect(await checkStore(earlier.memoryStore())).not.toEqual([]);
  });

  test('bills, caches, filters and holds credit within the process', async () => {
    const client = clientOf(current, earlier.memoryStore());
    await client.credits.add(3 * MEMBER_PRICE);
    await client.definitions.push({ ...check, cache: { ttlSeconds: 600 } });
    await client.definitions.publish('check', 1);
    const { decisionId } = await client.run('check', 'text', { subject: 'ann' });
    expect(await client.run('check', 'text')).toMatchObject({ cached: true });
    expect((await client.logs.list({ subject: 'ann' })).rows).toMatchObject([{ decisionId }]);

    const outcomes = await Promise.allSettled(Array.from({ length: 50 }, () => client.ask(oneQuestion)));
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(2);
    expect(await client.credits.balance()).toBe(0);
  });

  test('gives the figures of quality that need no labels', async () => {
    const client = clientOf(current, earlier.memoryStore());
    await client.run(check, 'text');
    expect((await quality(client, 'check')).groups).toMatchObject([{ calls: 1, coverage: 1, accuracy: null }]);
  });

  test('is told which method a new feature needs', async () => {
    const { logs } = clientOf(current, earlier.memoryStore());
    const lacks = (method: string) => ({ code: 'decision_disabled', message: expect.stringContaining(method) });
    expect(await failure(logs.usage({ by: 'decision' }))).toMatchObject(lacks('usageByDecision'));
    expect(await failure(logs.erase({ subject: 'ann' }))).toMatchObject(lacks('eraseLog'));
  });
});
