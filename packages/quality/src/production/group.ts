import type { AnswerTotals, Label, Threshold } from '@decisions/router';
import { isSameThreshold, type LoggedAnswer } from './answer';
import { ErrorTest } from './error-test';
import { AuditTally, addUp } from './figures';
import type { Confusion, QualityGroup, QualityTopic } from './report';

export const DAY_MS = 86_400_000;
const MAX_CONFUSIONS = 10;
const IDS_PER_CONFUSION = 3;

/** The live answers that one provider and model gave to one wording of a question. */
export class Group {
  readonly topic: QualityTopic;
  readonly shared: boolean;
  readonly wording: string | null;
  /** Oldest first. */
  readonly totals: AnswerTotals[] = [];
  /** Its share of the latest calls, newest first. It is empty unless the group is live. */
  readonly latest: LoggedAnswer[] = [];
  /** The audit that raised the error alarm, while that rings. */
  alarmedBy: LoggedAnswer | undefined;

  readonly #audits = new AuditTally();
  readonly #auditsByDay = new Map<number, AuditTally>();
  readonly #withBacklog = new Set<AuditTally>();
  readonly #confusions = new Map<string, Confusion>();
  readonly #errorTest = new ErrorTest();

  constructor({ question, decisionVersion, provider, model, sharedDefinition, wording }: AnswerTotals) {
    this.topic = { question, version: decisionVersion ?? null, provider, model: model ?? null };
    this.shared = sharedDefinition === true;
    this.wording = decisionVersion === undefined ? (wording ?? null) : null;
  }

  get lastAtMs(): number {
    return (this.totals.at(-1) as AnswerTotals).lastAtMs;
  }

  get threshold(): Threshold | undefined {
    return (this.latest[0] ?? this.totals.at(-1))?.threshold;
  }

  /** Audits must come oldest first. */
  addAudit(answer: LoggedAnswer): void {
    const { row, kept, verdict, label } = answer;
    if (verdict === undefined) return;
    const right = label === undefined ? undefined : label === verdict;
    for (const tally of [this.#audits, this.#auditsOn(Math.floor(Date.parse(row.at) / DAY_MS))]) {
      tally.add(right === undefined ? 'backlog' : right ? 'right' : 'wrong', kept);
      if (right === undefined) this.#withBacklog.add(tally);
    }
    if (kept) this.#testError(answer, right);
    if (label === undefined) return;
    for (const tally of this.#withBacklog) tally.passOverBacklog();
    this.#withBacklog.clear();
    if (!right) this.#addConfusion(label, verdict, row.decisionId);
  }

  report(): QualityGroup {
    const byDay = new Map<number, AnswerTotals[]>();
    for (const each of this.totals) byDay.set(each.day, [...(byDay.get(each.day) ?? []), each]);
    return {
      ...this.topic,
      shared: this.shared,
      wording: this.wording,
      live: this.latest.length > 0,
      lastAt: new Date(this.lastAtMs).toISOString(),
      ...this.#audits.figures(addUp(this.totals)),
      threshold: this.threshold ? { ...this.threshold } : null,
      confusions: [...this.#confusions.values()].sort((a, b) => b.count - a.count).slice(0, MAX_CONFUSIONS),
      days: [...byDay].map(([day, totals]) => ({
        day: new Date(day * DAY_MS).toISOString().slice(0, 10),
        ...this.#auditsOn(day).figures(addUp(totals)),
      })),
    };
  }

  #auditsOn(day: number): AuditTally {
    const tally = this.#auditsByDay.get(day) ?? new AuditTally();
    this.#auditsByDay.set(day, tally);
    return tally;
  }

  #testError(answer: LoggedAnswer, right: boolean | undefined): void {
    const maxError = answer.threshold?.maxError;
    if (maxError === undefined || !this.#isOnTrial(answer.threshold)) return;
    this.#errorTest.add(right, maxError);
    this.alarmedBy = this.#errorTest.isRinging ? (this.alarmedBy ?? answer) : undefined;
  }

  /**
   * A handle has no version to show that it was calibrated again, so only its present threshold is on trial.
   * A call on which that lapsed, as for a state of another shape, does not take it off.
   */
  #isOnTrial(threshold: Threshold | undefined): boolean {
    if (this.topic.version !== null || isSameThreshold(threshold, this.threshold)) return true;
    return isSameThreshold(threshold, this.latest.find((answer) => !answer.threshold?.lapsed)?.threshold);
  }

  #addConfusion(label: Label, answer: Label, decisionId: string): void {
    const key = JSON.stringify([label, answer]);
    const { count = 0, decisionIds = [] } = this.#confusions.get(key) ?? {};
    const latestIds = [decisionId, ...decisionIds].slice(0, IDS_PER_CONFUSION);
    this.#confusions.set(key, { label, answer, count: count + 1, decisionIds: latestIds });
  }
}

type Origin = Pick<AnswerTotals, 'question'> & {
  readonly [Field in 'wording' | 'decisionVersion' | 'sharedDefinition' | 'provider' | 'model']?:
    | AnswerTotals[Field]
    | undefined;
};

/** The groups that some totals fall into. Those of shadows are left out. */
export class Groups {
  readonly #byKey = new Map<string, Group>();

  constructor(totals: readonly AnswerTotals[]) {
    for (const each of totals) {
      if (each.liveVersion !== undefined) continue;
      const group = this.#byKey.get(keyOf(each)) ?? new Group(each);
      this.#byKey.set(keyOf(each), group);
      group.totals.push(each);
    }
  }

  /** The most recently used first. */
  all(): Group[] {
    return [...this.#byKey.values()].sort((a, b) => b.lastAtMs - a.lastAtMs);
  }

  /** Absent for a group whose first call came after the totals were read. */
  of({ row, question, wording }: LoggedAnswer): Group | undefined {
    const { decisionVersion, sharedDefinition, provider, model } = row;
    return this.#byKey.get(keyOf({ question, wording, decisionVersion, sharedDefinition, provider, model }));
  }
}

function keyOf({ question, decisionVersion, sharedDefinition, wording, provider = '', model }: Origin): string {
  return JSON.stringify([question, decisionVersion ?? wording, sharedDefinition, provider, model]);
}
