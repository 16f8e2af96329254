// What becomes of calls when providers fail: the traffic tables in docs/performance.md.
import { percentile } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import type { Outcome } from './caller';
import type { Run } from './scenarios';
import { type Result, stage } from './stage';

export async function printTraffic(runs: readonly Run[]): Promise<void> {
  printHeader(
    ['Scenario', 'Client'],
    ['Answered %', 'By the fallback %', 'p50 ms', 'p99 ms', 'Requests a call', 'First timeout to open breaker, ms'],
  );
  for (const wave of new Set(runs.map((run) => run.wave))) {
    const results = await playWave(runs.filter((run) => run.wave === wave));
    for (const result of results) printLine(cellsOf(result));
  }
}

/** A library's runs share a process: with one each, compiling the same code in all of them would fill the machine. */
async function playWave(wave: readonly Run[]): Promise<Result[]> {
  const libraries = [...new Set(wave.map(({ client }) => client))];
  // None plays until all have started, so that one's imports do not slow another's calls.
  const plays = await Promise.all(libraries.map((library) => stage(wave.filter(({ client }) => client === library))));
  const results = await Promise.all(plays.map((play) => play()));
  return results.flat().sort((a, b) => wave.indexOf(a.run) - wave.indexOf(b.run));
}

function cellsOf(result: Result): string[] {
  const { run, outcomes, requests } = result;
  const percentThat = (ending: Outcome['ending']): number =>
    (100 * outcomes.filter((outcome) => outcome.ending === ending).length) / outcomes.length;
  const durations = outcomes.map(({ durationMs }) => durationMs);
  const options = Object.entries(run.options ?? {}).map(([name, value]) => `${name}: ${value}`);
  return [
    run.title,
    [run.client, ...options].join(', '),
    formatNumber(100 - percentThat('unanswered'), 2),
    formatNumber(percentThat('fell_back'), 2),
    formatNumber(percentile(durations, 50)),
    formatNumber(percentile(durations, 99)),
    formatNumber(requests / outcomes.length, 2),
    formatNumber(breakerDelayMs(result)),
  ];
}

/** Counts from the earliest that the first hung call can have timed out. */
function breakerDelayMs({ run, breakerOpenedAtMs }: Result): number | undefined {
  const firstHung = run.faults.first?.hangsFromCall;
  const { perSecond } = run.arrivals;
  if (firstHung === undefined || !perSecond || breakerOpenedAtMs === undefined) return undefined;
  return breakerOpenedAtMs - ((1000 * firstHung) / perSecond + run.timeoutMs);
}
