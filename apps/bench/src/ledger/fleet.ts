import { setTimeout as sleep } from 'node:timers/promises';
import { createDecisions } from '@decisions/sdk';
import pg from 'pg';
import { medians, startChild } from '../harness/harness';
import { addressAt, startPostgres, withConnection } from '../harness/postgres-server';
import { timeMs } from '../harness/timing';
import { startDelayProxy } from './delay-proxy';
import type { Load, Played } from './member';

const PROCESSES = 4;
const DELAY_MS = 4;
const CREDIT_ACTIONS = 10_000;
const CATCH_UP_MS = 15_000;

/** An account is at its largest once the org has spent on each day of a month. */
const SPEND_OF_A_MONTH = `UPDATE decisions_accounts SET spend = (
  SELECT jsonb_object_agg(current_date - date '1970-01-01' - age, '1000000000000'::text)::text FROM generate_series(1, 31) AS age)`;

interface Measured extends Played {
  /** Counted as the last call returns, so a charge that is still queued is missing. */
  readonly charges: number;
}

export interface Fleet {
  readonly serverVersion: string;
  /** The median of an idle connection, through the proxy. */
  readonly roundTripMs: number;
  /** Shares the load's rate between the processes. */
  play(load: Omit<Load, 'agent'>): Promise<Measured>;
  stop(): Promise<void>;
}

/** Starts a database in which every org has credits, and processes that reach it through a delay. */
export async function startFleet(orgs: readonly string[]): Promise<Fleet> {
  const port = startPostgres();
  const delayed = addressAt(await startDelayProxy(port, DELAY_MS));
  await giveCredits(addressAt(port), orgs);
  const [roundTripMs = 0] = await withConnection(delayed, (idle) =>
    medians([() => timeMs(() => idle.query('SELECT 1'))], 51),
  );
  const members = await Promise.all(
    Array.from({ length: PROCESSES }, () => startChild<Load, Played>('member', delayed)),
  );

  const direct = new pg.Client(addressAt(port));
  await direct.connect();
  await direct.query(SPEND_OF_A_MONTH);
  const selectOne = async (sql: string, ...values: unknown[]): Promise<unknown> =>
    (await direct.query({ text: sql, values, rowMode: 'array' })).rows[0]?.[0];
  const chargesOf = async (agent: string): Promise<number> =>
    Number(await selectOne('SELECT count(*) FROM decisions_log WHERE agent = $1 AND micro_actions > 0', agent));
  let loads = 0;

  return {
    serverVersion: String(await selectOne('SHOW server_version')).replace(/ .*/, ''),
    roundTripMs,
    async play(load) {
      const agent = `load-${++loads}`;
      const share = { ...load, agent, perSecond: load.perSecond / PROCESSES };
      const parts = await Promise.all(members.map((member) => member.ask(share)));
      const addedMs = parts.flatMap((part) => part.addedMs);
      const charges = await chargesOf(agent);
      // Charges that are still queued would weigh on the next load.
      const giveUpAt = performance.now() + CATCH_UP_MS;
      while ((await chargesOf(agent)) < addedMs.length && performance.now() < giveUpAt) await sleep(500);
      const booksAddUp = await selectOne(`SELECT (SELECT sum(balance) FROM decisions_accounts)
        = (SELECT sum(micro_actions) FROM decisions_top_ups) - (SELECT sum(micro_actions) FROM decisions_log)
        AND (SELECT sum(micro_actions) FROM decisions_totals) = (SELECT sum(micro_actions) FROM decisions_log)`);
      if (!booksAddUp) throw new Error("The balances or the daily totals do not match the rows' charges.");
      return {
        calls: parts.reduce((total, { calls }) => total + calls, 0),
        addedMs,
        elapsedMs: Math.max(load.seconds * 1000, ...parts.map(({ elapsedMs }) => elapsedMs)),
        charges,
      };
    },
    async stop() {
      for (const member of members) member.stop();
      await direct.end();
    },
  };
}

async function giveCredits(store: string, orgs: readonly string[]): Promise<void> {
  const client = createDecisions({ store });
  const waiting = orgs.values();
  const topUpInTurn = async (): Promise<void> => {
    for (const org of waiting) await client.for({ org }).credits.add(CREDIT_ACTIONS);
  };
  await Promise.all(Array.from({ length: 8 }, topUpInTurn));
  await client.close();
}
