import { randomInt } from 'node:crypto';
import { type DecisionClient, DecisionError, type Label, type LogRow, type ReviewItem } from '@decisions/sdk';

/** How many of the oldest calls are shared out among the reviewers. */
export const WINDOW = 20;
const MAX_UNDOS = 100;
const MAX_PAGE = 200;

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
  /** Absent for a skip. */
  readonly wrote?: Answered & { readonly over: Label | undefined };
}

/** One reviewer's place in one queue, and what they can undo. Labels are in the store as soon as they are given. */
export class Seat {
  /** The call on the reviewer's screen. */
  holding: string | undefined;
  /** When that screen was drawn, in milliseconds. */
  seenAt = 0;
  feedback: Feedback | undefined;
  private readonly skipped = new Set<string>();
  private readonly steps: Step[] = [];
  /** Someone on another console is taking the oldest calls too, so this seat picks among them at random. */
  private hasCollided = false;

  constructor(
    private readonly reviews: DecisionClient['reviews'],
    private readonly decisionName: string | undefined,
  ) {}

  get canUndo(): boolean {
    return this.steps.length > 0;
  }

  get hasSkipped(): boolean {
    return this.skipped.size > 0;
  }

  /** The call to show. One that another seat holds is given only when no other is left. */
  async next(held: ReadonlySet<unknown>): Promise<Turn> {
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
    if (isSaved && over !== label) this.remember({ decisionId, wrote: { ...answered, over } });
    else this.hasCollided = true;
    this.feedback = { kind: isSaved ? 'saved' : 'taken', row, ...answered };
  }

  skip(decisionId: string): void {
    this.remember({ decisionId });
    this.skipped.add(decisionId);
    this.feedback = { kind: 'skipped' };
  }

  async undo(): Promise<void> {
    const step = this.steps.at(-1);
    if (!step) return;
    // The step outlasts an outage, or a second try would take back the label before it.
    const isUndone = await this.takeBack(step);
    this.steps.pop();
    this.skipped.delete(step.decisionId);
    this.holding = step.decisionId;
    this.feedback = { kind: isUndone ? 'undone' : 'changed-since' };
  }

  restart(): void {
    this.skipped.clear();
    this.holding = undefined;
    this.feedback = undefined;
  }

  private async takeBack({ decisionId, wrote }: Step): Promise<boolean> {
    if (!wrote) return true;
    const row = await this.reviews.get(decisionId).catch((error: unknown) => {
      if (!(error instanceof DecisionError && error.code === 'decision_not_found')) throw error;
    });
    if (!row || labelOf(row, wrote.question) !== wrote.label) return false;
    await this.reviews.label(decisionId, { [wrote.question]: wrote.over ?? null });
    return true;
  }

  /** The oldest calls that this seat has not skipped. */
  private async waiting(): Promise<ReviewItem[]> {
    const limit = Math.min(WINDOW + this.skipped.size, MAX_PAGE);
    const items: ReviewItem[] = [];
    let page: ReviewItem[] = [];
    do {
      page = await this.reviews.pending({ decisionName: this.decisionName, after: page.at(-1)?.decisionId, limit });
      items.push(...page.filter(({ decisionId }) => !this.skipped.has(decisionId)));
    } while (page.length === limit && items.length < WINDOW);
    return items.slice(0, WINDOW);
  }

  private remember(step: Step): void {
    if (this.steps.push(step) > MAX_UNDOS) this.steps.shift();
  }
}

export function labelOf({ labels = {} }: LogRow, question: string): Label | undefined {
  return Object.hasOwn(labels, question) ? labels[question] : undefined;
}
