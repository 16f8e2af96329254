import type { Dialect, Transaction } from '../database/database';
import type { SeqRange } from './old-rows';
import { addOldSpend, cappedSinceMs, IS_OLD, readOldSpend } from './old-spend';
import { addToTotals } from './totals';

const IN_RANGE = 'decisions_log WHERE seq > ? AND seq <= ?';

/** Adds rows that were written before the store kept totals. Accounts are locked before totals, as a charge does. */
export async function addOldTotals(transaction: Transaction, range: SeqRange, dialect: Dialect): Promise<void> {
  const spenders = await transaction.query(`SELECT DISTINCT org FROM ${IN_RANGE} AND at_ms >= ? AND cost_usd > 0`, [
    ...range,
    cappedSinceMs(),
  ]);
  const orgs = spenders.map(({ org }) => org as string);
  const prunes = await findOldPrunes(transaction, range, dialect.chanceGaps);
  await addOldSpend(transaction, await readOldSpend(transaction, orgs, dialect));
  await transaction.query(addToTotals(IN_RANGE, dialect), range);
  for (const [org, agent, untilMs] of prunes) {
    await transaction.query(
      'UPDATE decisions_totals SET pruned_until_ms = ? WHERE org = ? AND agent = ? AND first_at_ms < ?',
      [untilMs, org, agent, untilMs],
    );
  }
}

type OldPrune = readonly [org: string, agent: string, untilMs: number];

/**
 * Release 0.2.0 kept no record of a prune. Its trace is an agent's log that begins with labelled rows alone, with gaps
 * in `seq` among them. An agent is looked at when the range holds its oldest row.
 */
async function findOldPrunes({ query }: Transaction, range: SeqRange, chanceGaps: number): Promise<OldPrune[]> {
  const oldest = await query(
    `SELECT org, agent, seq FROM decisions_log AS labelled WHERE seq > ? AND seq <= ? AND in_labelled = 1
      AND seq = (SELECT seq FROM decisions_log WHERE org = labelled.org AND agent = labelled.agent ORDER BY at_ms, seq LIMIT 1)`,
    range,
  );
  const prunes: OldPrune[] = [];
  for (const first of oldest) {
    const [org, agent, firstSeq] = [first.org as string, first.agent as string, Number(first.seq)];
    const theirs = `SELECT seq, at_ms FROM decisions_log WHERE org = ? AND agent = ? AND ${IS_OLD}`;
    const [unlabelled] = await query(`${theirs} AND in_labelled IS NULL ORDER BY at_ms, seq LIMIT 1`, [org, agent]);
    const end = unlabelled ?? (await query(`${theirs} ORDER BY at_ms DESC, seq DESC LIMIT 1`, [org, agent]))[0];
    const gaps = await query(
      `SELECT 1 FROM decisions_log AS later WHERE seq >= ? AND seq <= ? AND seq > 1
        AND NOT EXISTS (SELECT 1 FROM decisions_log WHERE seq = later.seq - 1) LIMIT ?`,
      [firstSeq, Number(end?.seq), chanceGaps + 1],
    );
    if (gaps.length > chanceGaps) prunes.push([org, agent, Number(end?.at_ms) + (unlabelled ? 0 : 1)]);
  }
  return prunes;
}
