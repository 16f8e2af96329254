import type { DecisionPolicy } from '@decisions/sdk';
import type { Command } from 'commander';
import { usd } from './arguments';

export type CapFlags = Pick<DecisionPolicy, 'usdPerDay' | 'usdPerMonth'>;

/** The session puts these in its client's policy. */
export function withCapFlags(command: Command): Command {
  return command
    .option('--usd-per-day <dollars>', "cap the org's spend on each UTC day; a lower cap in --config holds", usd)
    .option('--usd-per-month <dollars>', 'the same for each UTC month', usd);
}
