import { levelAt } from '@decisions/router/internal';
import { pairedPValue, RISK } from '../statistics/binomial';
import { hashOf } from '../statistics/hash';
import { fitCutPoints, type Rated } from './fit-cut-points';

/** One split can be lucky, so the counts are means over this many. */
const SPLITS = 10;
/** More would hardly move the cut points, and the decision holds a digest of each. */
const MAX_TEACHING_STATES = 1000;

export interface RatedState extends Rated {
  readonly digest: string;
  /** The level that it gets today is its label. */
  readonly isRightNow: boolean;
}

/** The states that cut points are fitted on. The others stay fit for evaluating and calibrating them. */
export function teachingHalf<State extends RatedState>(states: readonly State[]): State[] {
  return halvesOf(states, 0)[0].slice(0, MAX_TEACHING_STATES);
}

/** How many more states are right under cut points that were fitted on the other half, and a sign test's verdict on that. */
export function crossValidate(
  states: readonly RatedState[],
  levels: number,
): { gain: number; isBeyondChance: boolean } {
  let [fixed, broken] = [0, 0];
  for (let split = 0; split < SPLITS; split++) {
    const [first, second] = halvesOf(states, split);
    for (const [teaching, tested] of [
      [first, second],
      [second, first],
    ] as const) {
      const cutPoints = fitCutPoints(teaching.slice(0, MAX_TEACHING_STATES), levels);
      for (const { score, level, isRightNow } of tested) {
        const isRight = levelAt(score, cutPoints) === level;
        fixed += Number(isRight && !isRightNow);
        broken += Number(!isRight && isRightNow);
      }
    }
  }
  const pValue = pairedPValue(Math.floor(fixed / SPLITS), Math.ceil(broken / SPLITS));
  return { gain: (fixed - broken) / SPLITS, isBeyondChance: fixed > broken && pValue < RISK };
}

/** By the states alone, so that neither the order of the rows nor their labels play a part. */
function halvesOf<State extends RatedState>(states: readonly State[], split: number): [State[], State[]] {
  const shuffled = states
    .map((state) => ({ state, rank: hashOf(`${split} ${state.digest}`) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ state }) => state);
  const middle = Math.ceil(states.length / 2);
  return [shuffled.slice(0, middle), shuffled.slice(middle)];
}
