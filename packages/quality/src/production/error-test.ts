// A test of "kept answers are wrong no more often than the target" that stays valid however often it is read.
//
// It bets that the odds of a mistake are some multiple of the target's. While the target holds no bet gains on average,
// so by Ville's inequality a total stake of 1 ever grows to 20 with a chance of at most 5%. A little of the stake joins
// at each answer, so that a long good history does not hide a change.

const ODDS_MULTIPLES: readonly number[] = [1.4, 2.5, 5, 12];
/** Half of the stake has joined after this many answers. */
const HALF_STAKED_AFTER = 1000;
const RAISE_AT = 20;
const END_AT = 1;
/** Winnings beyond this are dropped, so that an alarm ends soon after the mistakes do, however long it rang. */
const MAX_WEALTH = 1000;

/** Takes kept audits in the order of their calls. */
export class ErrorTest {
  #wealth = ODDS_MULTIPLES.map(() => 0);
  #answers = 0;
  #isRinging = false;

  get isRinging(): boolean {
    return this.#isRinging;
  }

  /**
   * `right` is absent for an audit with no label. It counts as right, except that it cannot end an alarm.
   * `weight`, up to 1, is the part of each bet that rides on this audit.
   */
  add(right: boolean | undefined, maxError: number, weight = 1): void {
    if (right === undefined && this.#isRinging) return;
    const position = HALF_STAKED_AFTER + this.#answers++;
    const stake = HALF_STAKED_AFTER / (position * (position + 1)) / ODDS_MULTIPLES.length;
    const wealth = ODDS_MULTIPLES.map((multiple, bet) => {
      const payout = (right === false ? multiple : 1) / (1 + maxError * (multiple - 1));
      return ((this.#wealth[bet] as number) + stake) * (1 - weight + weight * payout);
    });
    const total = wealth.reduce((sum, each) => sum + each);
    this.#wealth = total > MAX_WEALTH ? wealth.map((each) => (each * MAX_WEALTH) / total) : wealth;
    this.#isRinging = total >= (this.#isRinging ? END_AT : RAISE_AT);
  }
}
