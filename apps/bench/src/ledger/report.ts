// How many calls a second a fleet can bill on one PostgreSQL: the ledger tables in docs/performance.md.
import { percentile } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import { type Fleet, startFleet } from './fleet';
import { printInvoice } from './invoice';
import type { Load } from './member';

type Spread = Pick<Load, 'orgs' | 'isCapped'>;

const ORGS: readonly string[] = Array.from({ length: 3000 }, (_, index) => `org-${index}`);
const SPREADS: Readonly<Record<string, Spread>> = {
  '3,000 orgs': { orgs: ORGS, isCapped: false },
  '3,000 orgs, capped': { orgs: ORGS, isCapped: true },
  'One org': { orgs: ORGS.slice(0, 1), isCapped: false },
  'One org, capped': { orgs: ORGS.slice(0, 1), isCapped: true },
};
/** Calls a second, over all processes. */
const RATES: readonly number[] = [200, 500, 1000, 1500, 2000, 3000, 4000, 6000, 8000];
const STEP_SECONDS = 5;
const P99_LIMIT_MS = 100;

export async function printLedger(): Promise<void> {
  const fleet = await startFleet(ORGS);
  try {
    console.log(`\nPostgreSQL ${fleet.serverVersion}, with a round trip of ${formatNumber(fleet.roundTripMs, 1)} ms.`);
    // Compiles the hot path and opens connections.
    await fleet.play({ orgs: ORGS, isCapped: true, perSecond: 1000, seconds: 8 });
    printHeader(
      ['Spread'],
      ['Calls a second', 'Reached', 'Added p50 ms', 'Added p99 ms', 'Answers', 'Charges written'],
    );
    const verdicts: string[] = [];
    for (const [title, spread] of Object.entries(SPREADS)) {
      verdicts.push(`${title}: ${formatNumber(await climb(fleet, title, spread)) || 'none'}.`);
    }
    console.log(`\nHighest rate with p99 under ${P99_LIMIT_MS} ms and every call billed. ${verdicts.join(' ')}`);
  } finally {
    await fleet.stop();
  }
  await printInvoice();
}

/** Steps the rate up and gives the highest that held. Noise can spoil one p99, so only plain overload stops it. */
async function climb(fleet: Fleet, title: string, spread: Spread): Promise<number | undefined> {
  let highest: number | undefined;
  for (const perSecond of RATES) {
    const { calls, addedMs, elapsedMs, charges } = await fleet.play({ ...spread, perSecond, seconds: STEP_SECONDS });
    const [answers, p50Ms, p99Ms] = [addedMs.length, percentile(addedMs, 50), percentile(addedMs, 99)];
    const figures = [perSecond, (1000 * answers) / elapsedMs, p50Ms, p99Ms, answers, charges];
    printLine([title, ...figures.map((figure) => formatNumber(figure))]);
    if (answers === calls && charges === calls && p99Ms < P99_LIMIT_MS) highest = perSecond;
    if (p50Ms > 2 * P99_LIMIT_MS || charges < calls) break;
  }
  return highest;
}
