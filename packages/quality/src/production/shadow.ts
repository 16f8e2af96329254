import { choicesOf } from '@decisions/protocol/internal';
import type { AnswerTotals, DecisionClient, DecisionDefinition, Label, LogRow } from '@decisions/router';
import { DAY_MS, isTaught, wordingOf } from '@decisions/router/internal';
import { RISK, shareOf } from '../statistics/binomial';
import { plus, weightedPValue } from '../statistics/weighted';
import { answersOf, memberOf } from './answer';
import type { Counted } from './counted';
import type { Draw } from './draw';
import { LATEST_CALLS } from './latest';
import { Outcomes, unknownOf } from './outcomes';
import type { Period } from './period';
import type { ShadowComparison, ShadowReport } from './report';
import type { StoredVersion } from './versions';

const MAX_DIFFERENCES = 10;
/** A shadow ends soon after its live call, so labels are held only for this many audits. */
const MAX_AWAITED = 10_000;

/** Compares a shadow with the live version that it follows. */
export class ShadowTrial {
  readonly #scorable: ReadonlySet<string>;
  /** For each version, the questions that it asks as the shadow does, and as the live version does. */
  readonly #likeShadow: ReadonlyMap<number | undefined, ReadonlySet<string>>;
  readonly #likeLive: ReadonlyMap<number | undefined, ReadonlySet<string>>;
  readonly #awaited = new Map<
    string,
    Draw & {
      readonly labels: LogRow['labels'];
      readonly taught: readonly string[];
      readonly missing: 'unlabelled' | 'unlabellable';
    }
  >();
  /** `right` when only the shadow was, and `wrong` when only the live version was. */
  readonly #pairsByQuestion = new Map<string, Outcomes>();
  readonly #taughtByQuestion = new Map<string, number>();

  /** Comparisons among the `others` count too, where they asked the same. */
  constructor(
    readonly shadow: StoredVersion,
    readonly live: StoredVersion,
    others: readonly StoredVersion[],
    readonly counted: Counted,
  ) {
    this.#scorable = scorableQuestions(shadow, live);
    this.#likeShadow = new Map([shadow, ...others].map((each) => [each.version, askedAlike(each, shadow)]));
    this.#likeLive = new Map([live, ...others].map((each) => [each.version, askedAlike(each, live)]));
  }

  /** This and `addShadow` take audits and their shadows, oldest first. */
  addLive({ decisionId, labels, unlabellable, answers = {} }: LogRow, draw: Draw): void {
    const taught = Object.keys(answers).filter((id) => isTaught(answers[id]));
    this.#awaited.set(decisionId, { ...draw, labels, taught, missing: unlabellable ? 'unlabellable' : 'unlabelled' });
    if (this.#awaited.size > MAX_AWAITED) this.#awaited.delete(this.#awaited.keys().next().value as string);
  }

  addShadow(row: LogRow): void {
    const audit = this.#awaited.get(row.shadowOf as string);
    if (!audit) return;
    this.#awaited.delete(row.shadowOf as string);
    const chance = row.live?.chance ?? Math.min(audit.chance, this.shadow.shadowShare as number);
    for (const { question, decisionId, live, shadow } of this.#verdictsOf(row)) {
      if (audit.taught.includes(question) || isTaught(memberOf(row.answers, question))) {
        this.#taughtByQuestion.set(question, (this.#taughtByQuestion.get(question) ?? 0) + 1);
        continue;
      }
      const label = memberOf(audit.labels, question);
      if (!this.#scorable.has(question) || (label === undefined && live === shadow)) continue;
      const pairs = this.#pairsOf(question);
      const isTie = (live === label) === (shadow === label);
      const outcome = label === undefined ? audit.missing : isTie ? 'tie' : shadow === label ? 'right' : 'wrong';
      if (pairs.add(outcome, { chance, state: audit.state }) && !isTie)
        this.counted.addAudit(shadow === label ? 'onlyShadowRight' : 'onlyLiveRight', decisionId, question);
      if (label !== undefined) pairs.passOverBacklog();
    }
  }

  async report(
    logs: DecisionClient['logs'],
    period: Period,
    allTotals: readonly AnswerTotals[],
  ): Promise<ShadowReport> {
    const { version, pushedAt, shadowShare } = this.shadow;
    const totals = allTotals.filter((each) => this.#isOnTrial(each, each.liveVersion, each.question));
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
    const rows = page.rows.filter((row) => row.live && this.#isSameOwner(row));
    const failed = rows.filter(({ error }) => error);
    const differences = rows.flatMap((row) => this.#verdictsOf(row)).filter(({ live, shadow }) => live !== shadow);
    const questions = [...new Set(totals.map(({ question }) => question))];
    for (const id of questions) {
      const isCompared = (each: AnswerTotals): boolean =>
        each.question === id && each.compared > 0 && this.#isOnTrial(each, each.liveVersion, id);
      this.counted.addTotals('compared', isCompared, id);
      this.counted.addTotals('differed', (each) => isCompared(each) && each.agreed === 0, id);
    }
    return {
      version,
      liveVersion: this.live.version,
      share: shadowShare as number,
      recent: { calls: rows.length, failed: failed.length, lastError: failed[0]?.error?.message ?? null },
      questions: questions.map((question) => ({
        question,
        scorable: this.#scorable.has(question),
        ...agreementOf(totals.filter((each) => each.question === question)),
        differences: differences
          .filter((each) => each.question === question)
          .slice(0, MAX_DIFFERENCES)
          .map(({ decisionId, live, shadow }) => ({ decisionId, live, shadow })),
        taught: this.#taughtByQuestion.get(question) ?? 0,
        ...judge(this.#pairsOf(question)),
      })),
    };
  }

  #isSameOwner({ sharedDefinition }: LogRow | AnswerTotals): boolean {
    return (sharedDefinition === true) === (this.live.from !== undefined);
  }

  #isOnTrial(shadow: LogRow | AnswerTotals, liveVersion: number | undefined, question: string): boolean {
    const sides = [this.#likeShadow.get(shadow.decisionVersion), this.#likeLive.get(liveVersion)];
    // A question that only the shadow has is listed too, though nothing can be compared with it.
    if (liveVersion === this.live.version) sides.pop();
    return this.#isSameOwner(shadow) && sides.every((questions) => questions?.has(question));
  }

  /** For each question on trial that a shadow and its live call both answered. */
  #verdictsOf(row: LogRow): { question: string; decisionId: string; live: Label; shadow: Label }[] {
    return answersOf(row).flatMap(({ question, verdict: shadow }) => {
      const live = memberOf(row.live?.verdicts, question);
      if (live === undefined || shadow === undefined || !this.#isOnTrial(row, row.live?.decisionVersion, question))
        return [];
      return [{ question, decisionId: row.shadowOf as string, live, shadow }];
    });
  }

  #pairsOf(question: string): Outcomes {
    const pairs = this.#pairsByQuestion.get(question) ?? new Outcomes();
    this.#pairsByQuestion.set(question, pairs);
    return pairs;
  }
}

/** The questions that two versions put in the same words to the same provider and model, under the same cut points. */
function askedAlike({ definition: a }: StoredVersion, { definition: b }: StoredVersion): Set<string> {
  if (a.provider !== b.provider || a.model !== b.model) return new Set();
  const alike = Object.entries(a.questions).filter(([id, question]) => {
    const other = memberOf(b.questions, id);
    return other && wordingOf(other) === wordingOf(question) && levelsOf(a, id) === levelsOf(b, id);
  });
  return new Set(alike.map(([id]) => id));
}

function levelsOf({ levelCalibration = [] }: DecisionDefinition, id: string): string {
  return JSON.stringify(levelCalibration.filter(({ question }) => question === id));
}

/** A label is one of the live version's answers, so any other answer of the shadow would count as wrong, even when right. */
function scorableQuestions(shadow: StoredVersion, live: StoredVersion): Set<string> {
  const scorable = Object.entries(shadow.definition.questions).filter(([id, question]) => {
    const asked = memberOf(live.definition.questions, id);
    return asked && choicesOf(question).every((choice) => choicesOf(asked).includes(choice));
  });
  return new Set(scorable.map(([id]) => id));
}

function agreementOf(totals: readonly AnswerTotals[]): Pick<ShadowComparison, 'compared' | 'refused' | 'agreement'> {
  const sum = (field: 'compared' | 'agreed' | 'refused'): number => totals.reduce((all, each) => all + each[field], 0);
  return { compared: sum('compared'), refused: sum('refused'), agreement: shareOf(sum('agreed'), sum('compared')) };
}

type TestFigure = 'audited' | 'onlyLiveRight' | 'onlyShadowRight' | 'passedOver' | 'pValue' | 'better';

function judge({ everyCall, eachState }: Outcomes): Pick<ShadowComparison, TestFigure> {
  const { right, wrong, tie } = eachState;
  const counts = {
    audited: right.count + wrong.count + tie.count,
    onlyLiveRight: wrong.count,
    onlyShadowRight: right.count,
    passedOver: unknownOf(everyCall).count,
  };
  if (counts.audited === 0) return { ...counts, pValue: null, better: null };
  const [leader, ahead, behind] =
    wrong.sum > right.sum ? (['live', 'wrong', 'right'] as const) : (['shadow', 'right', 'wrong'] as const);
  // People report the live version's mistakes and never see the shadow's, so what they left out may all go the other way.
  const pValues = [everyCall, eachState].map((sums) =>
    weightedPValue(sums[ahead], plus(sums[behind], unknownOf(sums))),
  );
  const pValue = Math.max(...pValues);
  return { ...counts, pValue, better: pValue <= RISK ? leader : null };
}
