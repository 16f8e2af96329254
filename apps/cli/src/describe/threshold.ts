import type { ThresholdInForce } from '@decisions/sdk/internal';

export function thresholdValue({ threshold }: Pick<ThresholdInForce, 'threshold'>): string {
  // A `minConfidence` can have more places than a calibrated threshold.
  return threshold?.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 6 }) ?? 'none';
}
