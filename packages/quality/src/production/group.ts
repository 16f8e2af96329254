import { groupBy } from '@decisions/protocol/internal';
import type { AnswerTotals, Label, LogRow } from '@decisions/router';
import type { LoggedAnswer } from './answer';
import type { Draw } from './draw';
import { AuditTally, addUp } from './figures';
import type { Confusion, QualityGroup, QualityTopic } from './report';
import { Timeline, type Unit } from './timeline';

export type Standing = Pick<QualityGroup, 'standing' | 'recentShare'>;

const MAX_CONFUSIONS = 10;
const IDS_PER_CONFUSION = 3;

/** The live answers that one provider and model gave to one version or wording of a question. */
export class Group {
  readonly topic: QualityTopic;
  readonly shared: boolean;
  readonly key: string;
  /** Equal for groups in which one provider and model answered the same words. */
  readonly answerer: string;
  /** Over the whole log, oldest first. */
  readonly totals: readonly AnswerTotals[];
  readonly last: AnswerTotals;
  /** Audits that were left out as taught. */
  taught = 0;

  readonly #audits = new AuditTally();
  readonly #days = new Timeline('day');
  readonly #history: Timeline;
  readonly #byLabel = new Map<Label, AuditTally>();
  readonly #withBacklog = new Set<AuditTally>();
  readonly #confusions = new Map<string, Confusion>();
  #carriedOver = 0;
  #auditRate: number | null = null;

  constructor(totals: readonly AnswerTotals[], unit: Unit) {
    this.totals = totals;
    this.last = totals.at(-1) as AnswerTotals;
    const { question, wording, decisionVersion: version = null, provider, model = null } = this.last;
    this.topic = { question, version, provider, model };
    this.shared = this.last.sharedDefinition === true;
    this.key = keyOf(this.last, this.last);
    // Rows that 0.1.0 wrote have no wording, so theirs is known to be the same only within a version.
    this.answerer = JSON.stringify([question, wording ?? version, provider, model]);
    this.#history = unit === 'day' ? this.#days : new Timeline(unit);
  }

  holds(totals: AnswerTotals): boolean {
    return isOfLiveAnswers(totals) && keyOf(totals, totals) === this.key;
  }

  /** Audits must come oldest first. One that is carried over from another group counts in none of this one's days. */
  addAudit({ row, kept, verdict, label, unlabellable }: LoggedAnswer, draw: Draw, isCarriedOver: boolean): void {
    const missing = unlabellable ? 'unlabellable' : 'unlabelled';
    const outcome = label === undefined ? missing : label === verdict ? 'right' : 'wrong';
    const spans = isCarriedOver ? [] : [this.#days, this.#history].map((each) => each.tallyAt(row.at));
    for (const tally of new Set([this.#audits, ...spans])) {
      tally.add(outcome, kept, draw);
      this.#withBacklog.add(tally);
    }
    if (!isCarriedOver) this.#auditRate = draw.chance;
    if (label === undefined) return;
    for (const tally of this.#withBacklog) tally.passOverBacklog();
    this.#withBacklog.clear();
    this.#carriedOver += Number(isCarriedOver);
    const ofLabel = this.#byLabel.get(label) ?? new AuditTally();
    this.#byLabel.set(label, ofLabel);
    ofLabel.add(outcome, false, draw);
    if (outcome === 'wrong') this.#addConfusion(label, verdict as Label, row.decisionId);
  }

  /** `shown` are its totals in the report's period, oldest first, and not empty. */
  report(shown: readonly AnswerTotals[], standing: Standing, isRinging: boolean): QualityGroup {
    const { wording, lastAtMs, threshold } = shown.at(-1) as AnswerTotals;
    const days = this.#days.spans(shown);
    const recalls = [...this.#byLabel].map(([label, tally]) => {
      const { audited, accuracy } = tally.figures();
      return { label, audited, recall: accuracy as number };
    });
    return {
      ...this.topic,
      shared: this.shared,
      wording: this.topic.version === null ? (wording ?? null) : null,
      live: isRinging || ['current', 'rare'].includes(standing.standing),
      lastAt: new Date(lastAtMs).toISOString(),
      ...this.#audits.figures(addUp(shown)),
      taught: this.taught,
      carriedOver: this.#carriedOver,
      auditRate: this.#auditRate,
      threshold: threshold ? { ...threshold } : null,
      confusions: [...this.#confusions.values()].sort((a, b) => b.count - a.count).slice(0, MAX_CONFUSIONS),
      days,
      ...standing,
      history: { unit: this.#history.unit, spans: this.#history === this.#days ? days : this.#history.spans(shown) },
      labels: recalls.sort((a, b) => a.recall - b.recall || b.audited - a.audited),
    };
  }

  #addConfusion(label: Label, answer: Label, decisionId: string): void {
    const key = JSON.stringify([label, answer]);
    const { count = 0, decisionIds = [] } = this.#confusions.get(key) ?? {};
    const latestIds = [decisionId, ...decisionIds].slice(0, IDS_PER_CONFUSION);
    this.#confusions.set(key, { label, answer, count: count + 1, decisionIds: latestIds });
  }
}

/** The totals of each group, by its key, the most recently used first. Shadows, erased calls and verdicts are in none. */
export function byGroup(totals: readonly AnswerTotals[]): [key: string, totals: AnswerTotals[]][] {
  const lastAtMs = (own: readonly AnswerTotals[]): number => (own.at(-1) as AnswerTotals).lastAtMs;
  const groups = groupBy(totals.filter(isOfLiveAnswers), (each) => keyOf(each, each));
  return [...groups].sort(([, a], [, b]) => lastAtMs(b) - lastAtMs(a));
}

/** Absent for a group whose first call came after the totals were read. */
export function groupOf(answer: LoggedAnswer, groups: ReadonlyMap<string, Group>): Group | undefined {
  return groups.get(keyOf(answer.row, answer));
}

function isOfLiveAnswers({ liveVersion, erased, gate }: AnswerTotals): boolean {
  return liveVersion === undefined && !erased && !gate;
}

export function groupKeyOf({ question, version, shared, wording, provider, model }: QualityGroup): string {
  return JSON.stringify([question, version ?? wording, shared || null, provider, model]);
}

function keyOf(
  { decisionVersion, sharedDefinition, provider = '', model }: AnswerTotals | LogRow,
  { question, wording }: AnswerTotals | LoggedAnswer,
): string {
  return JSON.stringify([question, decisionVersion ?? wording, sharedDefinition, provider, model]);
}
