import type { AnswerTotals, DecisionClient, Label, LogRow } from '@decisions/router';
import { choicesOf } from '@decisions/router/internal';
import { sequentialPValue } from '../statistics/binomial';
import { answersOf, memberOf } from './answer';
import { shareOf } from './figures';
import { DAY_MS } from './group';
import { LATEST_CALLS, type StoredVersion } from './latest';
import type { Period } from './period';
import type { ShadowComparison, ShadowReport } from './report';

const RISK = 0.05;
const MAX_DIFFERENCES = 10;
/** A shadow ends soon after its live call, so labels are held only for this many audits. */
const MAX_AWAITED = 10_000;

interface Pairs {
  audited: number;
  onlyLiveRight: number;
  onlyShadowRight: number;
  passedOver: number;
  /** Unlabelled differences, with no later label so far. */
  backlog: number;
}

/** Compares a shadow with the live version that it follows. */
export class ShadowTrial {
  readonly #shadow: StoredVersion;
  readonly #live: StoredVersion;
  readonly #scorable: ReadonlySet<string>;
  readonly #labelsByCall = new Map<string, LogRow['labels']>();
  readonly #pairsByQuestion = new Map<string, Pairs>();

  constructor(shadow: StoredVersion, live: StoredVersion) {
    this.#shadow = shadow;
    this.#live = live;
    this.#scorable = scorableQuestions(shadow, live);
  }

  /** Takes audits and their shadows, oldest first. */
  addAudit(row: LogRow): void {
    if (row.labels) this.#labelsByCall.set(row.decisionId, row.labels);
    if (this.#labelsByCall.size > MAX_AWAITED)
      this.#labelsByCall.delete(this.#labelsByCall.keys().next().value as string);
    if (!this.#isOnTrial(row, row.live?.decisionVersion)) return;
    const labels = this.#labelsByCall.get(row.shadowOf as string);
    for (const { question, live, shadow } of verdictsOf(row)) {
      if (!this.#scorable.has(question)) continue;
      const pairs = this.#pairsOf(question);
      const label = memberOf(labels, question);
      if (label === undefined) {
        pairs.backlog += Number(live !== shadow);
        continue;
      }
      pairs.audited++;
      pairs.onlyLiveRight += Number(live === label && shadow !== label);
      pairs.onlyShadowRight += Number(shadow === label && live !== label);
      pairs.passedOver += pairs.backlog;
      pairs.backlog = 0;
    }
  }

  async report(
    logs: DecisionClient['logs'],
    period: Period,
    allTotals: readonly AnswerTotals[],
  ): Promise<ShadowReport> {
    const { version, pushedAt, shadowShare } = this.#shadow;
    const totals = allTotals.filter((each) => this.#isOnTrial(each, each.liveVersion));
    // A shadow with few rows would otherwise be looked for through the whole log.
    const startMs = Math.min(Date.parse(pushedAt), (totals[0]?.day ?? Number.POSITIVE_INFINITY) * DAY_MS);
    const since = new Date(Math.max(startMs, period.since?.getTime() ?? 0));
    const page = await logs.list({
      ...period,
      since,
      purpose: 'shadow',
      decisionVersion: version,
      limit: LATEST_CALLS,
    });
    const rows = page.rows.filter((row) => this.#isOnTrial(row, row.live?.decisionVersion));
    const failed = rows.filter(({ error }) => error);
    const differences = rows.flatMap(verdictsOf).filter(({ live, shadow }) => live !== shadow);
    return {
      version,
      liveVersion: this.#live.version,
      share: shadowShare as number,
      recent: { calls: rows.length, failed: failed.length, lastError: failed[0]?.error?.message ?? null },
      questions: [...new Set(totals.map(({ question }) => question))].map((question) => ({
        question,
        scorable: this.#scorable.has(question),
        ...agreementOf(totals.filter((each) => each.question === question)),
        differences: differences
          .filter((each) => each.question === question)
          .slice(0, MAX_DIFFERENCES)
          .map(({ decisionId, live, shadow }) => ({ decisionId, live, shadow })),
        ...judge(this.#pairsOf(question)),
      })),
    };
  }

  #isOnTrial({ decisionVersion, sharedDefinition }: LogRow | AnswerTotals, liveVersion: number | undefined): boolean {
    const isSameOwner = (sharedDefinition === true) === (this.#live.from !== undefined);
    return isSameOwner && decisionVersion === this.#shadow.version && liveVersion === this.#live.version;
  }

  #pairsOf(question: string): Pairs {
    const none = { audited: 0, onlyLiveRight: 0, onlyShadowRight: 0, passedOver: 0, backlog: 0 };
    const pairs = this.#pairsByQuestion.get(question) ?? none;
    this.#pairsByQuestion.set(question, pairs);
    return pairs;
  }
}

/** A label is one of the live version's answers, so any other answer of the shadow would count as wrong, even when right. */
function scorableQuestions(shadow: StoredVersion, live: StoredVersion): Set<string> {
  const scorable = Object.entries(shadow.definition.questions).filter(([id, question]) => {
    const asked = memberOf(live.definition.questions, id);
    return asked && choicesOf(question).every((choice) => choicesOf(asked).includes(choice));
  });
  return new Set(scorable.map(([id]) => id));
}

/** For each question that a shadow and its live call both answered. */
function verdictsOf(row: LogRow): { question: string; decisionId: string; live: Label; shadow: Label }[] {
  return answersOf(row).flatMap(({ question, verdict: shadow }) => {
    const live = memberOf(row.live?.verdicts, question);
    const decisionId = row.shadowOf as string;
    return live === undefined || shadow === undefined ? [] : [{ question, decisionId, live, shadow }];
  });
}

function agreementOf(totals: readonly AnswerTotals[]): Pick<ShadowComparison, 'compared' | 'refused' | 'agreement'> {
  const sum = (field: 'compared' | 'agreed' | 'refused'): number => totals.reduce((all, each) => all + each[field], 0);
  return { compared: sum('compared'), refused: sum('refused'), agreement: shareOf(sum('agreed'), sum('compared')) };
}

function judge({
  backlog: _backlog,
  ...pairs
}: Pairs): Omit<Pairs, 'backlog'> & Pick<ShadowComparison, 'pValue' | 'better'> {
  const { audited, onlyLiveRight, onlyShadowRight, passedOver } = pairs;
  if (audited === 0) return { ...pairs, pValue: null, better: null };
  const ahead = Math.max(onlyLiveRight, onlyShadowRight);
  // People report the live version's mistakes and never see the shadow's, so what they left out may all go the other way.
  const behind = Math.min(onlyLiveRight, onlyShadowRight) + passedOver;
  const pValue = ahead > behind ? sequentialPValue(ahead, behind) : 1;
  const leader = onlyLiveRight > onlyShadowRight ? 'live' : 'shadow';
  return { ...pairs, pValue, better: pValue <= RISK ? leader : null };
}
