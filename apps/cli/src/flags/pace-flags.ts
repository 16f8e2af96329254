import type { BatchOptions, DecisionSettings, RunOptions } from '@decisions/sdk';
import type { Command } from 'commander';
import { say } from '../terminal/output';
import { decimal, usd, whole } from './arguments';

/** A rate limit can pause a run many times a second, and one line now and then says enough. */
const QUIET_MS = 5000;

/** How hard a run over a file presses, and when it stops. */
export interface PaceFlags {
  readonly concurrency?: number;
  readonly rate?: number;
  readonly budget?: number;
  readonly budgetUsd?: number;
  readonly maxFailures?: number;
}

type Limits = Omit<BatchOptions, keyof RunOptions | 'onItem'>;

export function withPaceFlags(command: Command): Command {
  return command
    .option('--concurrency <calls>', 'calls at once (default: 8)', whole(1, 1000))
    .option('--rate <requests>', 'at most this many requests a second', decimal(0.001))
    .option('--budget <actions>', 'stop before spending more', decimal(0))
    .option('--budget-usd <dollars>', 'stop before the providers bill more for this run', usd)
    .option('--max-failures <rows>', 'stop once this many rows fail in a row (default: 25)', whole(1));
}

export function toBudgets({ budget, budgetUsd }: PaceFlags): Pick<BatchOptions, 'budgetActions' | 'budgetUsd'> {
  return { budgetActions: budget, budgetUsd };
}

export function toLimits(flags: PaceFlags, { provider }: DecisionSettings): Limits {
  const { concurrency, rate, maxFailures } = flags;
  return {
    // The local model answers one call at a time, so others would only wait, and run out of time.
    concurrency: concurrency ?? (provider === 'local' ? 1 : undefined),
    requestsPerSecond: rate,
    ...toBudgets(flags),
    maxFailures,
    onWait: announceWaits(),
  };
}

function announceWaits(): BatchOptions['onWait'] {
  let quietUntilMs = 0;
  return ({ provider, waitMs, message }) => {
    if (performance.now() < quietUntilMs && waitMs < QUIET_MS) return;
    quietUntilMs = performance.now() + QUIET_MS;
    say(`Waiting ${Math.ceil(waitMs / 100) / 10} s for ${provider}, and then trying again. ${message}`);
  };
}
