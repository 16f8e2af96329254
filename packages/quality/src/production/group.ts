import { groupBy } from '@decisions/protocol/internal';
import type { AnswerTotals, Label } from '@decisions/router';
import { DAY_MS } from '@decisions/router/internal';
import type { LoggedAnswer } from './answer';
import type { Draw } from './draw';
import { AuditTally, addUp } from './figures';
import type { Confusion, QualityGroup, QualityTopic } from './report';

const MAX_CONFUSIONS = 10;
const IDS_PER_CONFUSION = 3;

/** The live answers that one provider and model gave to one version or wording of a question. */
export class Group {
  readonly topic: QualityTopic;
  readonly shared: boolean;
  readonly key: string;
  /** Over the whole log, oldest first. */
  readonly totals: AnswerTotals[] = [];
  /** Audits that were left out as taught. */
  taught = 0;

  readonly #audits = new AuditTally();
  readonly #auditsByDay = new Map<number, AuditTally>();
  readonly #withBacklog = new Set<AuditTally>();
  readonly #confusions = new Map<string, Confusion>();
  #carriedOver = 0;
  #auditRate: number | null = null;

  constructor(first: AnswerTotals) {
    const { question, decisionVersion, provider, model, sharedDefinition } = first;
    this.key = keyOf(first);
    this.topic = { question, version: decisionVersion ?? null, provider, model: model ?? null };
    this.shared = sharedDefinition === true;
  }

  get last(): AnswerTotals {
    return this.totals.at(-1) as AnswerTotals;
  }

  holds(totals: AnswerTotals): boolean {
    return isOfLiveAnswers(totals) && keyOf(totals) === this.key;
  }

  /** Audits must come oldest first. One that is carried over from another group counts in none of this one's days. */
  addAudit({ row, kept, verdict, label, unlabellable }: LoggedAnswer, draw: Draw, isCarriedOver: boolean): void {
    const missing = unlabellable ? 'unlabellable' : 'unlabelled';
    const outcome = label === undefined ? missing : label === verdict ? 'right' : 'wrong';
    const days = isCarriedOver ? [] : [this.#auditsOn(Math.floor(Date.parse(row.at) / DAY_MS))];
    for (const tally of [this.#audits, ...days]) {
      tally.add(outcome, kept, draw);
      this.#withBacklog.add(tally);
    }
    if (!isCarriedOver) this.#auditRate = draw.chance;
    if (label === undefined) return;
    for (const tally of this.#withBacklog) tally.passOverBacklog();
    this.#withBacklog.clear();
    this.#carriedOver += Number(isCarriedOver);
    if (outcome === 'wrong') this.#addConfusion(label, verdict as Label, row.decisionId);
  }

  /** `shown` are its totals in the report's period, oldest first, and not empty. */
  report(
    shown: readonly AnswerTotals[],
    live: boolean,
  ): Omit<QualityGroup, 'standing' | 'recentShare' | 'history' | 'labels'> {
    const { wording, lastAtMs, threshold } = shown.at(-1) as AnswerTotals;
    const byDay = groupBy(shown, ({ day }) => day);
    return {
      ...this.topic,
      shared: this.shared,
      wording: this.topic.version === null ? (wording ?? null) : null,
      live,
      lastAt: new Date(lastAtMs).toISOString(),
      ...this.#audits.figures(addUp(shown)),
      taught: this.taught,
      carriedOver: this.#carriedOver,
      auditRate: this.#auditRate,
      threshold: threshold ? { ...threshold } : null,
      confusions: [...this.#confusions.values()].sort((a, b) => b.count - a.count).slice(0, MAX_CONFUSIONS),
      days: [...byDay].map(([day, totals]) => ({
        day: new Date(day * DAY_MS).toISOString().slice(0, 10),
        ...(this.#auditsByDay.get(day) ?? new AuditTally()).figures(addUp(totals)),
      })),
    };
  }

  #auditsOn(day: number): AuditTally {
    if (!this.#auditsByDay.has(day)) {
      for (const earlier of this.#auditsByDay.values()) earlier.finish();
      this.#auditsByDay.set(day, new AuditTally());
    }
    return this.#auditsByDay.get(day) as AuditTally;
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

/** The groups that some totals fall into. Those of shadows, erased calls and verdicts are left out. */
export class Groups {
  readonly #byKey = new Map<string, Group>();

  constructor(totals: readonly AnswerTotals[]) {
    for (const each of totals) {
      if (!isOfLiveAnswers(each)) continue;
      const group = this.#byKey.get(keyOf(each)) ?? new Group(each);
      this.#byKey.set(keyOf(each), group);
      group.totals.push(each);
    }
  }

  /** The most recently used first. */
  all(): Group[] {
    return [...this.#byKey.values()].sort((a, b) => b.last.lastAtMs - a.last.lastAtMs);
  }

  /** The groups that have calls among these totals, each with its own, the most recently used first. */
  within(shown: readonly AnswerTotals[]): (readonly [Group, AnswerTotals[]])[] {
    return new Groups(shown).all().flatMap(({ last, totals }) => {
      const group = this.#byKey.get(keyOf(last));
      return group ? [[group, totals] as const] : [];
    });
  }

  /** Absent for a group whose first call came after the totals were read. */
  of({ row, question, wording }: LoggedAnswer): Group | undefined {
    const { decisionVersion, sharedDefinition, provider, model } = row;
    return this.#byKey.get(keyOf({ question, wording, decisionVersion, sharedDefinition, provider, model }));
  }
}

function isOfLiveAnswers({ liveVersion, erased, gate }: AnswerTotals): boolean {
  return liveVersion === undefined && !erased && !gate;
}

export function groupKeyOf({ question, version, shared, wording, provider, model }: QualityGroup): string {
  return JSON.stringify([question, version ?? wording, shared || null, provider, model]);
}

function keyOf({ question, decisionVersion, sharedDefinition, wording, provider = '', model }: Origin): string {
  return JSON.stringify([question, decisionVersion ?? wording, sharedDefinition, provider, model]);
}
