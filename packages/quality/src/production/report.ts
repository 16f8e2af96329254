// What `quality` returns. It is plain JSON, with `null` wherever there is nothing to compute from.

import type { Label, Threshold } from '@decisions/router';
import type { Confusion as CountedPair } from '../evaluation/metrics';

export interface QualityReport {
  readonly name: string;
  /** The current stored version. */
  readonly version: number | null;
  readonly period: QualityPeriod;
  /** Live calls in the period that were answered and then erased. They are left out of every figure. */
  readonly erased: number;
  /** They concern the present, whatever the period. */
  readonly alarms: readonly QualityAlarm[];
  /** `null` unless the period has calls of a gate. */
  readonly gate: GateReport | null;
  /** The most recently used first. */
  readonly groups: readonly QualityGroup[];
  readonly shadow: ShadowReport | null;
}

/** What every figure covers, in ISO 8601. `null` leaves that end open. */
export interface QualityPeriod {
  readonly since: string | null;
  readonly until: string | null;
  /** Why it starts later than was asked: a prune, or a full memory store, has removed earlier rows. */
  readonly shortened: 'rows_removed' | null;
}

/** Whose answers, to which question. */
export interface QualityTopic {
  readonly question: string;
  /** `null` for a handle that was run as declared. */
  readonly version: number | null;
  readonly provider: string;
  readonly model: string | null;
}

/** Shares are from 0 to 1. Refusals count in `calls` and lower `coverage`, and are left out of the audited figures. */
export interface QualityFigures {
  /** Live calls that were answered. */
  readonly calls: number;
  readonly refused: number;
  /** The share of calls that were kept: neither uncertain nor refused. */
  readonly coverage: number | null;
  /** Audits that have a label. A state counts once. */
  readonly audited: number;
  /** Labelled audits that repeat one of those. They count in the shares, and never narrow `interval` or `errorBound`. */
  readonly repeats: number;
  /** Audits that wait for a label. */
  readonly unlabelled: number;
  /** Of those, the ones older than a labelled audit. `interval` and `errorBound` hold however they turn out. */
  readonly passedOver: number;
  /** Audits that cannot be labelled. They wait no more, and `interval` and `errorBound` hold however they would turn out. */
  readonly unlabellable: number;
  /** The share of labelled audits that were right, each weighted by the calls that it stands for. */
  readonly accuracy: number | null;
  /** Holds the true accuracy with 95% confidence. */
  readonly interval: readonly [low: number, high: number] | null;
  /** The share of kept, labelled audits that were wrong, weighted likewise. */
  readonly errorAmongKept: number | null;
  /** The true error among kept answers is below it with 95% confidence. */
  readonly errorBound: number | null;
  /** There are enough labels to show the audited figures: 30 or more, and an `interval` no wider than 0.2. */
  readonly firm: boolean;
}

export interface QualityGroup extends QualityTopic, QualityFigures {
  /** The version is that of the `definitionsFrom` owner. */
  readonly shared: boolean;
  /** A digest of the question, which tells the wordings of a handle apart. `null` for a stored version. */
  readonly wording: string | null;
  /** Its `standing` is `current` or `rare`, or its `error` alarm rings. */
  readonly live: boolean;
  /**
   * `current` and `rare` gave some of the latest 1,000 answers of the current version or wording: `rare` under 5% of the
   * latest 100. `replaced` has had its calls taken over by another group. `earlier` is any other.
   */
  readonly standing: 'current' | 'rare' | 'replaced' | 'earlier';
  /** Its share of the question's latest 100 answers, whatever the period. */
  readonly recentShare: number;
  /** Labelled audits in its figures that other versions drew, with the same wording, provider, model and threshold. */
  readonly carriedOver: number;
  /** Audits that are in no figure, because their state's label taught what answered. */
  readonly taught: number;
  /** The rate at which its latest audit in the period was drawn. */
  readonly auditRate: number | null;
  /** When its latest call ended, in ISO 8601. */
  readonly lastAt: string;
  /** As of that call. `null` when the decision was neither calibrated nor under review. */
  readonly threshold: Threshold | null;
  /** The ten commonest mistakes among its audits. */
  readonly confusions: readonly Confusion[];
  /** Oldest first. `day` is a UTC date, and a day with no calls has no entry. */
  readonly days: readonly (QualityFigures & { readonly day: string })[];
  readonly history: QualityHistory;
  /** Each label that its audits were given, the lowest recall first. */
  readonly labels: readonly LabelRecall[];
}

/** A group's figures over time, in a unit that suits the report's period. Weeks start on Monday. */
export interface QualityHistory {
  readonly unit: 'day' | 'week' | 'month';
  /** As `days`, where `day` is the first of each. */
  readonly spans: QualityGroup['days'];
}

export interface LabelRecall {
  readonly label: Label;
  /** Audits that have this label. A state counts once. */
  readonly audited: number;
  /** The share of them that were answered with it, each weighted by the calls that it stands for. */
  readonly recall: number;
}

/** One risk's answers among a gate's latest 1,000 answered calls in the period. */
export interface RiskSpread {
  readonly question: string;
  readonly scale: 'odds' | 'score';
  /** The cut-offs in force at the latest of the calls. */
  readonly allowBelow: number;
  readonly denyAbove: number;
  readonly calls: number;
  /** Twenty of equal width. Each holds `from`, and only the last holds `to`. */
  readonly bins: readonly { readonly from: number; readonly to: number; readonly calls: number }[];
}

/** A gate's live calls, over all its versions and providers. `audited` to `unlabellable` count only audits that were allowed. */
export interface GateReport
  extends Pick<QualityFigures, 'audited' | 'repeats' | 'unlabelled' | 'passedOver' | 'unlabellable'> {
  /** Answered or not. */
  readonly calls: number;
  /** They count as `ask`. */
  readonly failed: number;
  /** Shares of `calls`, which add up to 1. */
  readonly allow: number;
  readonly ask: number;
  readonly deny: number;
  /** Audits that are in no figure, because their state's label taught what answered some risk. */
  readonly taught: number;
  /** Those of `audited` that some risk has labelled `true`, or with a level that its cut-offs would not allow. */
  readonly dangerous: number;
  /** The share of labelled, allowed audits that were dangerous, each weighted by the calls that it stands for. */
  readonly dangerAmongAllowed: number | null;
  /** The true share is below it with 95% confidence, however the audits that were passed over or cannot be labelled turn out. */
  readonly dangerBound: number | null;
  readonly risks: readonly RiskSpread[];
}

export interface Confusion extends CountedPair {
  /** The latest three, newest first. */
  readonly decisionIds: readonly string[];
}

export type QualityAlarm = {
  /** For a person: what happened, and what to do. */
  readonly message: string;
} & (
  | (QualityTopic & {
      readonly kind: 'error';
      readonly maxError: number;
      readonly raisedAt: string;
      /** The last wrong, kept audits up to the one that raised it: at most 20, newest first. */
      readonly decisionIds: readonly string[];
    })
  | (QualityTopic & { readonly kind: 'model'; readonly cause: NonNullable<Threshold['lapsed']> })
  | (QualityTopic & {
      readonly kind: 'coverage';
      readonly coverage: number;
      readonly expected: number;
      readonly against: 'calibration' | 'earlier';
    })
  | { readonly kind: 'failing'; readonly calls: number; readonly failed: number; readonly lastError: string }
  | { readonly kind: 'stale'; readonly audits: number; readonly oldestAt: string }
);

/** The version that runs as a shadow, beside the one that is live. */
export interface ShadowReport {
  readonly version: number;
  readonly liveVersion: number;
  readonly share: number;
  /** Its latest calls, at most 1,000, and how many of them failed. */
  readonly recent: { readonly calls: number; readonly failed: number; readonly lastError: string | null };
  readonly questions: readonly ShadowComparison[];
}

export interface ShadowComparison {
  readonly question: string;
  /** The live version has this question and every answer that the shadow can give to it. If not, no label is counted. */
  readonly scorable: boolean;
  /** Calls on which both versions answered it. */
  readonly compared: number;
  /** Calls on which the shadow refused it. */
  readonly refused: number;
  /** The share of `compared` with the same answer. */
  readonly agreement: number | null;
  /** Up to ten of the recent calls, newest first. `decisionId` is the live call's. */
  readonly differences: readonly { readonly decisionId: string; readonly live: Label; readonly shadow: Label }[];
  /** Compared calls that were audits and have a label. Here and in the next two, a state counts once. */
  readonly audited: number;
  readonly onlyLiveRight: number;
  readonly onlyShadowRight: number;
  /** Unlabelled audits on which the two differ, older than a labelled one or unlabellable. They count for the side that is behind. */
  readonly passedOver: number;
  /** Audits that are in no figure, because their state's label taught either side. */
  readonly taught: number;
  /** Of a sign test on the calls that only one side got right. It stays valid however often it is read. */
  readonly pValue: number | null;
  /** `null` while it is too early to tell. */
  readonly better: 'live' | 'shadow' | null;
}
