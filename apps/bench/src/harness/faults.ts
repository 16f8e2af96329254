import { createHash } from 'node:crypto';

/** How a simulated provider misbehaves. Shares are in percent, in steps of ten. */
export interface Faults {
  /** Requests that get a 503. */
  readonly errorPercent?: number;
  /** Requests that never get a reply. */
  readonly hangPercent?: number;
  /** The number of the call from which every request hangs. */
  readonly hangsFromCall?: number;
}

/** `first` is the provider that a client prefers, and `second` its fallback. */
export type Side = 'first' | 'second';

export type FaultsBySide = Readonly<Partial<Record<Side, Faults>>>;

const SEED = 'decisions';

/** The numbers 0 to 999, shuffled by the seed. */
const TICKETS: readonly number[] = Array.from({ length: 1000 }, (_, ticket) => ({
  ticket,
  rank: createHash('sha256').update(`${SEED} ${ticket}`).digest().readUInt32BE(),
}))
  .sort((a, b) => a.rank - b.rank)
  .map(({ ticket }) => ticket);

/**
 * Decides a request's fate from its call's ticket, so that every client meets the same faults. The ticket's three digits
 * are three independent draws, and each combination comes up once in 1,000 calls. There is thus no sampling noise: of
 * 1,000 calls, exactly p × q fail on both sides, and exactly p³ fail three times on one.
 */
export function fateOf(
  { errorPercent = 0, hangPercent = 0, hangsFromCall = Number.POSITIVE_INFINITY }: Faults,
  { call, side, earlierTries }: { call: number; side: Side; earlierTries: number },
): 'answer' | 'error' | 'hang' {
  const place = (earlierTries + (side === 'first' ? 0 : 1)) % 3;
  const draw = 10 * (Math.floor((TICKETS[call % TICKETS.length] as number) / 10 ** place) % 10);
  if (call >= hangsFromCall || draw < hangPercent) return 'hang';
  return draw < hangPercent + errorPercent ? 'error' : 'answer';
}
