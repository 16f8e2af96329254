import { counted } from '@decisions/protocol/internal';
import type { Calibration, LogRow, Threshold } from '@decisions/router';
import { DAY_MS, LAPSE_CAUSES } from '@decisions/router/internal';
import { type LoggedAnswer, memberOf } from './answer';
import { coverageShiftOf } from './coverage-shift';
import type { ErrorWatch } from './error-watch';
import type { Group } from './group';
import { type LiveQuestion, latestByGroup } from './latest';
import type { QualityAlarm, QualityTopic } from './report';

/** A lapse rings when it touches this many of the latest answers, so that a rare fallback does not. */
const FEWEST_LAPSES = 5;
const LAPSE_WINDOW = 100;
/** How many of the latest calls are searched for failures. */
export const FAILURE_WINDOW = 50;
const FEWEST_FAILURES = 10;
export const STALE_AFTER_MS: number = 7 * DAY_MS;

export interface Signs {
  readonly watches: readonly ErrorWatch[];
  readonly questions: readonly LiveQuestion[];
  /** The current stored version's. */
  readonly calibration: readonly Calibration[];
  /** Answered or not, newest first. */
  readonly latestCalls: readonly LogRow[];
  /** The audits of a wording in use that have waited too long for a label. */
  readonly stale: { readonly audits: number; readonly oldestAt: string } | undefined;
}

/** The gravest first. */
export function alarmsOf({ watches, questions, calibration, latestCalls, stale }: Signs): QualityAlarm[] {
  return [
    ...watches.flatMap(errorAlarms),
    ...failingAlarms(latestCalls),
    ...questions.flatMap((live) => latestByGroup(live).flatMap(([group, own]) => modelAlarms(group, own, live))),
    ...questions.flatMap((live) => coverageAlarms(live, calibration)),
    ...staleAlarms(stale),
  ];
}

function errorAlarms({ group: { topic }, maxError, raisedAt, wrongIds }: ErrorWatch): QualityAlarm[] {
  if (raisedAt === undefined) return [];
  const message = `Kept answers to ${describe(topic)} are wrong more often than the target of ${percent(maxError)}, as audits have shown since ${raisedAt.slice(0, 10)}. Look at the confusions, then calibrate again on recent labels, reword the question, or roll back.`;
  return [{ kind: 'error', ...topic, message, maxError, raisedAt, decisionIds: wrongIds }];
}

function failingAlarms(latestCalls: readonly LogRow[]): QualityAlarm[] {
  // A caller that ends its own call has not been failed.
  const finished = latestCalls.filter(({ error }) => error?.code !== 'aborted');
  const errors = finished.flatMap(({ error }) => error ?? []);
  const [calls, failed] = [finished.length, errors.length];
  if (!errors[0] || failed < FEWEST_FAILURES || failed <= calls / 2) return [];
  const { code, message: lastError } = errors[0];
  const message = `${failed} of the latest ${calls} calls failed, and no figure counts them. Look at them in the log. The last was ${code}: ${lastError}`;
  return [{ kind: 'failing', message, calls, failed, lastError }];
}

function staleAlarms(stale: Signs['stale']): QualityAlarm[] {
  if (!stale) return [];
  const message = `${counted(stale.audits, 'audit has', 'audits have')} waited over a week for a label, the oldest since ${stale.oldestAt.slice(0, 10)}. Mistakes among them can raise no alarm. Label them, and lower review.auditRate if reviewers cannot keep up.`;
  return [{ kind: 'stale', message, ...stale }];
}

function modelAlarms(group: Group, own: readonly LoggedAnswer[], { latest }: LiveQuestion): QualityAlarm[] {
  // Answers carry over from versions with the same threshold, but those may have had another gate calibration.
  const lapseOf = ({ row, question, threshold }: LoggedAnswer): Threshold['lapsed'] =>
    threshold?.lapsed ??
    ((row.decisionVersion ?? null) === group.topic.version ? memberOf(row.gate?.cutOffs, question)?.lapsed : undefined);
  const window = latest.slice(0, LAPSE_WINDOW);
  const lapses = window.filter((answer) => answer.group === group && lapseOf(answer));
  const [newest] = lapses;
  const cause = newest && lapseOf(newest);
  if (!newest || !cause) return [];
  const isRinging = lapses.length >= FEWEST_LAPSES || (newest === window[0] && !newest.row.fallback);
  if (!isRinging || wasCalibratedSince(own.map(lapseOf))) return [];
  const effect = newest.threshold?.lapsed ? 'Those answers carry no guarantee' : 'The gate allowed none of them';
  const message = `No calibration holds for ${describe(group.topic)} on ${lapses.length} of the latest ${window.length} calls, because ${LAPSE_CAUSES[cause]}. ${effect}. Undo the change, or calibrate again.`;
  return [{ kind: 'model', ...group.topic, message, cause }];
}

/** These causes touch every call of a group, so a later call that is free of them shows that they were mended. */
function wasCalibratedSince(newestFirst: readonly Threshold['lapsed'][]): boolean {
  const cause = newestFirst.find(Boolean);
  return (cause === 'model' || cause === 'wording' || cause === 'levels') && !newestFirst[0];
}

function coverageAlarms(live: LiveQuestion, calibration: readonly Calibration[]): QualityAlarm[] {
  const shift = coverageShiftOf(live, calibration);
  if (!shift) return [];
  const { topic, calls, coverage, expected, against } = shift;
  const before = against === 'calibration' ? 'when it was calibrated' : 'before';
  const message = `${percent(coverage)} of the latest ${calls} answers to ${describe(topic)} were kept, against ${percent(expected)} ${before}. The inputs or the model may have changed. Label recent audits, then calibrate again.`;
  return [{ kind: 'coverage', ...topic, message, coverage, expected, against }];
}

function describe({ question, provider, model }: QualityTopic): string {
  return `"${question}" by ${provider} (${model ?? 'model not reported'})`;
}

function percent(share: number): string {
  return `${Number((share * 100).toFixed(2))}%`;
}
