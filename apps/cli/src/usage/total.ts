import type { DecisionUsageRow } from '@decisions/sdk';

export type UsageTotal = Omit<DecisionUsageRow, 'agent' | 'decisionName'>;

/** The store keeps dollars to a trillionth, and nothing finer. */
const DECIMALS = 12;

/** Adds up lines of usage exactly. The cost is absent if that of any line is. */
export function usageTotal(lines: readonly UsageTotal[]): UsageTotal {
  const sum = (field: keyof UsageTotal): number => exactSum(lines.map((line) => line[field] ?? 0));
  return {
    calls: sum('calls'),
    cached: sum('cached'),
    failed: sum('failed'),
    inputTokens: sum('inputTokens'),
    actions: sum('actions'),
    ...(lines.every(({ costUsd }) => costUsd !== undefined) && { costUsd: sum('costUsd') }),
  };
}

/** Every digit that is kept, with no exponent or grouping. */
export function plainDecimal(value: number, minimumFractionDigits = 0): string {
  return value.toLocaleString('en-US', { useGrouping: false, minimumFractionDigits, maximumFractionDigits: DECIMALS });
}

/** For a bill or a cap, where a rounded amount would not add up. */
export function exactDollars(usd: number | undefined): string {
  return usd === undefined ? 'unknown' : `$${plainDecimal(usd, 2)}`;
}

/** Adds the decimal digits as integers, since floats would make 0.1 + 0.2 into 0.30000000000000004. */
function exactSum(values: readonly number[]): number {
  const sum = values.reduce((total, value) => total + BigInt(plainDecimal(value, DECIMALS).replace('.', '')), 0n);
  return Number(`${sum}e-${DECIMALS}`);
}
