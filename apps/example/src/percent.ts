export function wholePercent(share: number): number {
  return Math.round(share * 100);
}

export function percent(share: number): string {
  return `${wholePercent(share)}%`;
}
