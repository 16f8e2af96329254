// Adds up how audits turned out, each weighted by the calls that it stands for.
import { NO_WEIGHTS, plus, type Weights, weightsOf } from '../statistics/weighted';
import type { Draw } from './draw';
import { recentStates } from './states';

/** `tie` is a label that counts for neither side. */
export type Outcome = 'right' | 'wrong' | 'tie' | 'unlabelled' | 'unlabellable';

/** `passedOver` are the unlabelled audits that are older than a labelled one. */
export type OutcomeSums = Record<Outcome | 'passedOver', Weights>;

const LABELLED = 0;

/** Takes audits oldest first. A conclusion must hold both over `everyCall` and over `eachState`. */
export class Outcomes {
  /** With repeats, as the traffic has them. */
  readonly everyCall: OutcomeSums = noSums();
  /** A state counts once, by its first label. */
  readonly eachState: OutcomeSums = noSums();
  heaviest = 0;

  /** The weight at which a state counts as unlabelled, the negative of that at which it counts as unlabellable, or `LABELLED`. */
  readonly #states = recentStates<number>();
  /** Weights are relative to the first audit's, so that equal chances give whole numbers. */
  #firstChance: number | undefined;

  /** Tells whether it counts in `eachState` too. */
  add(outcome: Outcome, { chance, state }: Draw): boolean {
    this.#firstChance ??= chance;
    const weight = this.#firstChance / chance;
    const { everyCall, eachState } = this;
    this.heaviest = Math.max(this.heaviest, weight);
    everyCall[outcome] = plus(everyCall[outcome], weightsOf(weight));

    const seen = this.#states.get(state);
    const mark = outcome === 'unlabelled' ? weight : outcome === 'unlabellable' ? -weight : LABELLED;
    const counts = seen === undefined || (seen !== LABELLED && mark === LABELLED) || (seen > 0 && mark < 0);
    this.#states.set(state, counts ? mark : seen);
    if (!counts) return false;
    if (seen) {
      const earlier = seen > 0 ? 'unlabelled' : 'unlabellable';
      eachState[earlier] = plus(eachState[earlier], weightsOf(Math.abs(seen)), -1);
    }
    eachState[outcome] = plus(eachState[outcome], weightsOf(weight));
    return true;
  }

  /** The latest audit has a label, so those without one were passed over. */
  passOverBacklog(): void {
    this.everyCall.passedOver = this.everyCall.unlabelled;
    this.eachState.passedOver = this.eachState.unlabelled;
  }

  /** Frees memory, once no more audits will come. */
  finish(): void {
    this.#states.clear();
  }
}

/** The audits that may have been left without a label for how they would turn out, so a bound assumes the worst of them. */
export function unknownOf({ passedOver, unlabellable }: OutcomeSums): Weights {
  return plus(passedOver, unlabellable);
}

function noSums(): OutcomeSums {
  return {
    right: NO_WEIGHTS,
    wrong: NO_WEIGHTS,
    tie: NO_WEIGHTS,
    unlabelled: NO_WEIGHTS,
    unlabellable: NO_WEIGHTS,
    passedOver: NO_WEIGHTS,
  };
}
