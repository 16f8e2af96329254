import { randomInt, randomUUID } from 'node:crypto';
import { type DecisionClient, DecisionError, type Label, type LogRow, type ReviewItem } from '@decisions/sdk';
import { type LabelChange, saveChange } from '../label-change';

/** How many of the oldest calls are shared out among the reviewers. */
export const WINDOW = 20;
const MAX_UNDOS = 100;
const MAX_PAGE = 200;
/** This many collisions in a row show that someone on another console is one step ahead, and would stay so. */
const LOCKSTEP = 2;

export type Answered = LabelChange<Label>;

export type Action =
  ({ readonly kind: 'label' } & Answered) | { readonly kind: 'skip' | 'unlabellable'; readonly decisionId: string };

/**
 * What the reviewer's last key did. `taken`: someone else's label was there first, and stands.
 * `replaced`: a correction had left nothing to undo.
 */
interface Feedback {
  readonly result: 'done' | 'taken' | 'undone' | 'replaced';
  readonly action: Action;
}

export interface Turn {
  readonly item: ReviewItem | undefined;
  /** Counted up to `WINDOW`. */
  readonly waiting: number;
  /** `row` is read for each page, so that nothing erased is shown. It is absent once pruned. */
  readonly feedback: (Feedback & { readonly row: LogRow | undefined }) | undefined;
}

/** One tab's place in one queue, and what it can undo. Labels are in the store as soon as they are given. */
export class Seat {
  /** The call on the reviewer's screen. */
  holding: string | undefined;
  /** When that screen was drawn, in milliseconds. */
  seenAt = 0;
  private feedback: Feedback | undefined;
  private readonly skipped = new Set<string>();
  private readonly steps: { readonly action: Action; readonly undoKey: string }[] = [];
  private collisions = 0;

  constructor(
    private readonly reviews: DecisionClient['reviews'],
    private readonly decisionName: string | undefined,
  ) {}

  /** Names the last action, if there is one to undo. */
  get undoKey(): string | undefined {
    return this.steps.at(-1)?.undoKey;
  }

  get hasSkipped(): boolean {
    return this.skipped.size > 0;
  }

  /** The call to show. One that another seat holds is given only when no other is left. */
  async next(heldByOthers: () => ReadonlySet<unknown>): Promise<Turn> {
    const feedback = this.feedback && { ...this.feedback, row: await this.find(this.feedback.action.decisionId) };
    const items = await this.waiting();
    const held = heldByOthers();
    const free = items.filter(({ decisionId }) => !held.has(decisionId));
    const stepsAside = this.collisions >= LOCKSTEP && free.length > 1;
    if (stepsAside) this.collisions = 0;
    const item =
      items.find(({ decisionId }) => decisionId === this.holding) ??
      free[stepsAside ? randomInt(1, free.length) : 0] ??
      items.at(-1);
    this.holding = item?.decisionId;
    this.seenAt = Date.now();
    return { item, waiting: items.length, feedback };
  }

  async label(answered: Answered): Promise<void> {
    await this.write({ kind: 'label', ...answered });
  }

  async markUnlabellable(decisionId: string): Promise<void> {
    await this.write({ kind: 'unlabellable', decisionId });
  }

  skip(decisionId: string): void {
    this.remember({ kind: 'skip', decisionId }, randomUUID());
    this.skipped.add(decisionId);
  }

  /** A page that is out of date, or a form that is sent twice, has another key and undoes nothing. */
  async undo(undoKey: string): Promise<void> {
    const step = this.steps.at(-1);
    if (step?.undoKey !== undoKey) return;
    const { action } = step;
    const history = (await this.find(action.decisionId))?.reviewHistory ?? [];
    const isReplaced = action.kind === 'label' && !history.some((each) => each.undoKey === undoKey);
    // The step outlasts an outage, so that it can be tried again.
    if (action.kind !== 'skip') await this.unlessGone(action, () => this.reviews.undo(action.decisionId, undoKey));
    if (this.steps.includes(step)) this.steps.splice(this.steps.indexOf(step), 1);
    this.skipped.delete(action.decisionId);
    this.holding = action.decisionId;
    this.feedback = { result: isReplaced ? 'replaced' : 'undone', action };
  }

  /** The screen drawn at `seenAt` was left. If another has been drawn since, it keeps its call. */
  leave(seenAt: number): void {
    if (seenAt === this.seenAt) this.holding = undefined;
  }

  restart(): void {
    this.skipped.clear();
    this.holding = undefined;
    this.feedback = undefined;
  }

  private async write(action: Action): Promise<void> {
    const undoKey = randomUUID();
    await this.unlessGone(action, () =>
      action.kind === 'label'
        ? saveChange(this.reviews, action, undoKey)
        : this.reviews.markUnlabellable(action.decisionId, true, { undoKey }),
    );
    const history = (await this.find(action.decisionId))?.reviewHistory ?? [];
    const own = history.find((each) => each.undoKey === undoKey);
    const wasFirst = own && own === history.find(({ question }) => question === own.question);
    this.collisions = wasFirst ? 0 : this.collisions + 1;
    if (own) this.remember(action, undoKey);
    else this.feedback = { result: 'taken', action };
  }

  /** That the call was erased or pruned is no error: the next page says so. */
  private async unlessGone({ decisionId }: Action, send: () => Promise<void>): Promise<void> {
    try {
      await send();
    } catch (error) {
      const row = await this.find(decisionId);
      if (row && !row.erased) throw error;
    }
  }

  private async find(decisionId: string): Promise<LogRow | undefined> {
    try {
      return await this.reviews.get(decisionId);
    } catch (error) {
      if (error instanceof DecisionError && error.code === 'decision_not_found') return undefined;
      throw error;
    }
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

  private remember(action: Action, undoKey: string): void {
    if (this.steps.push({ action, undoKey }) > MAX_UNDOS) this.steps.shift();
    this.feedback = { result: 'done', action };
  }
}
