import { randomInt } from 'node:crypto';
import { type DecisionClient, DecisionError, type Label, type LogRow, type ReviewItem } from '@decisions/sdk';

/** How many of the oldest calls are shared out among the reviewers. */
export const WINDOW = 20;
const MAX_UNDOS = 100;

export interface Answered {
  readonly decisionId: string;
  readonly question: string;
  readonly label: Label;
}

/** What the reviewer's last key did. `taken`: someone else's label was there first, and stands. */
export type Feedback =
  | ({ readonly kind: 'saved' | 'taken'; readonly row: LogRow } & Answered)
  | { readonly kind: 'skipped' | 'undone' | 'changed-since' };

export interface Turn {
  readonly item: ReviewItem | undefined;
  /** Counted up to `WINDOW`. */
  readonly waiting: number;
}

interface Step {
  readonly decisionId: string;
  /** The seat's place in the queue before the step. */
  readonly after: string | undefined;
  /** Absent for a skip. */
  readonly wrote?: Answered & { readonly over: Label | undefined };
}

/** One reviewer's place in the queue, and what they can undo. Labels are in the store as soon as they are given. */
export class Seat {
  /** The call on the reviewer's screen. */
  holding: string | undefined;
  /** When that screen was drawn, in milliseconds. */
  seenAt = 0;
  feedback: Feedback | undefined;
  private decisionName: string | undefined;
  /** The last call that was skipped. The queue is read from there on. */
  private after: string | undefined;
  private readonly steps: Step[] = [];
  /** Someone on another console is taking the oldest calls too, so this seat picks among them at random. */
  private hasCollided = false;

  constructor(private readonly reviews: DecisionClient['reviews']) {}

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  get hasSkipped(): boolean {
    return this.after !== undefined;
  }

  /** The call to show. One that another seat holds is given only when no other is left. */
  async next(decisionName: string | undefined, held: ReadonlySet<unknown>): Promise<Turn> {
    if (decisionName !== this.decisionName) this.restart();
    this.decisionName = decisionName;
    const items = await this.waiting();
    const free = items.filter(({ decisionId }) => !held.has(decisionId));
    const item =
      items.find(({ decisionId }) => decisionId === this.holding) ??
      free[this.hasCollided && free.length > 0 ? randomInt(free.length) : 0] ??
      items.at(-1);
    this.holding = item?.decisionId;
    this.seenAt = Date.now();
    return { item, waiting: items.length };
  }

  async label(answered: Answered, overwrite: boolean): Promise<void> {
    const { decisionId, question, label } = answered;
    const over = labelOf(await this.reviews.get(decisionId), question);
    await this.reviews.label(decisionId, { [question]: label }, { overwrite });
    const row = await this.reviews.get(decisionId);
    const isSaved = labelOf(row, question) === label;
    if (isSaved && over !== label) this.remember({ decisionId, after: this.after, wrote: { ...answered, over } });
    else this.hasCollided = true;
    this.feedback = { kind: isSaved ? 'saved' : 'taken', row, ...answered };
  }

  skip(decisionId: string): void {
    this.remember({ decisionId, after: this.after });
    this.after = decisionId;
    this.feedback = { kind: 'skipped' };
  }

  async undo(): Promise<void> {
    const step = this.steps.at(-1);
    if (!step) return;
    const isUndone = await this.takeBack(step).finally(() => this.steps.pop());
    this.after = step.after;
    this.holding = step.decisionId;
    this.feedback = { kind: isUndone ? 'undone' : 'changed-since' };
  }

  restart(): void {
    this.after = undefined;
    this.holding = undefined;
    this.feedback = undefined;
  }

  private async takeBack({ decisionId, wrote }: Step): Promise<boolean> {
    if (!wrote) return true;
    if (labelOf(await this.reviews.get(decisionId), wrote.question) !== wrote.label) return false;
    await this.reviews.label(decisionId, { [wrote.question]: wrote.over ?? null });
    return true;
  }

  private async waiting(): Promise<ReviewItem[]> {
    try {
      return await this.reviews.pending({ decisionName: this.decisionName, after: this.after, limit: WINDOW });
    } catch (error) {
      // The skipped call has been pruned.
      if (!(error instanceof DecisionError && error.code === 'decision_not_found' && this.hasSkipped)) throw error;
      this.restart();
      return this.waiting();
    }
  }

  private remember(step: Step): void {
    if (this.steps.push(step) > MAX_UNDOS) this.steps.shift();
  }
}

export function labelOf({ labels = {} }: LogRow, question: string): Label | undefined {
  return Object.hasOwn(labels, question) ? labels[question] : undefined;
}
