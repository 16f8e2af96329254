// The time of a year's invoice, as one org's log grows. The rows are synthetic.
import { createDecisions } from '@decisions/sdk';
import pg from 'pg';
import { medians } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import { addressAt, startPostgres } from '../harness/postgres-server';
import { timeMs } from '../harness/timing';

const LOG_ROWS: readonly number[] = [10_000, Number(process.env.DECISIONS_BENCH_LOG_ROWS ?? 1_000_000)];
const ROWS_PER_INSERT = 100_000;
const ROUNDS = 21;
const YEAR = { since: new Date('2026-01-01'), until: new Date('2027-01-01') } as const;

/** Every day has two agents and three decisions, so either log has as many daily totals. */
const INSERT = `
  INSERT INTO decisions_log
    (decision_id, at_ms, org, agent, provider, decision_name, is_cached, input_tokens, cost_usd, estimated_usd, micro_actions, body)
  SELECT 'dec_' || n, ${YEAR.since.getTime()} + n % 365 * 86400000 + n % 86400000, 'default', 'agent-' || n % 2, 'simulated',
    'decision-' || n % 3, 0, 400, 0.000016, 0, 2000, '{}'
  FROM generate_series($1::bigint + 1, $2::bigint) AS n`;

export async function printInvoice(): Promise<void> {
  const store = addressAt(startPostgres());
  const client = createDecisions({ store });
  await client.credits.balance();
  const direct = new pg.Client(store);
  await direct.connect();

  const readInvoice = async (rows: number): Promise<void> => {
    const lines = await client.logs.usage({ ...YEAR, allAgents: true, by: 'decision' });
    if (lines.reduce((total, { calls }) => total + calls, 0) !== rows) throw new Error('The invoice misses calls.');
  };

  printHeader([], ['Rows in the log', "A year's invoice, ms"]);
  let written = 0;
  for (const rows of LOG_ROWS) {
    while (written < rows) {
      const last = Math.min(written + ROWS_PER_INSERT, rows);
      await direct.query(INSERT, [written, last]);
      written = last;
    }
    // As autovacuum would have in a year.
    await direct.query('VACUUM ANALYZE');
    const [elapsedMs] = await medians([() => timeMs(() => readInvoice(rows))], ROUNDS);
    printLine([formatNumber(rows), formatNumber(elapsedMs, 1)]);
  }
  await Promise.all([client.close(), direct.end()]);
}
