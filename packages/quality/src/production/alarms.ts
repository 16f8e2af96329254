import type { Calibration } from '@decisions/router';
import { LAPSE_CAUSES } from '@decisions/router/internal';
import { coverageShiftOf } from './coverage-shift';
import type { Group } from './group';
import type { LiveQuestion } from './latest';
import type { QualityAlarm, QualityTopic } from './report';

/** A lapse rings when it touches this many of the latest answers, so that a rare fallback does not. */
const FEWEST_LAPSES = 5;
const LAPSE_WINDOW = 100;
const KINDS: readonly QualityAlarm['kind'][] = ['error', 'model', 'coverage'];

/** The gravest first. `calibration` is the current stored version's. */
export function alarmsOf(questions: readonly LiveQuestion[], calibration: readonly Calibration[]): QualityAlarm[] {
  return questions
    .flatMap((live) => [
      ...live.groups.flatMap((group) => [...errorAlarms(group), ...modelAlarms(group, live)]),
      ...coverageAlarms(live, calibration),
    ])
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

function errorAlarms({ topic, latest, alarmedBy }: Group): QualityAlarm[] {
  const maxError = alarmedBy?.threshold?.maxError;
  if (!alarmedBy || maxError === undefined || latest.length === 0) return [];
  const raisedAt = alarmedBy.row.at;
  const message = `Kept answers to ${describe(topic)} are wrong more often than the target of ${percent(maxError)}, as audits have shown since ${raisedAt}. Look at the confusions, then calibrate again on recent labels, reword the question, or roll back.`;
  return [{ kind: 'error', ...topic, message, maxError, raisedAt }];
}

function modelAlarms(group: Group, { latest }: LiveQuestion): QualityAlarm[] {
  const window = latest.slice(0, LAPSE_WINDOW);
  const lapses = window.filter((answer) => answer.group === group && answer.threshold?.lapsed);
  const [newest] = lapses;
  const cause = newest?.threshold?.lapsed;
  if (!newest || !cause) return [];
  const isRinging = lapses.length >= FEWEST_LAPSES || (newest === window[0] && !newest.row.fallback);
  if (!isRinging || wasCalibratedSince(group)) return [];
  const message = `No calibration holds for ${describe(group.topic)} on ${lapses.length} of the latest ${window.length} calls, because ${LAPSE_CAUSES[cause]}. Those answers carry no guarantee. Undo the change, or calibrate again.`;
  return [{ kind: 'model', ...group.topic, message, cause }];
}

/** These two causes touch every call of a group, so a later call that is free of them shows that they were mended. */
function wasCalibratedSince({ latest, threshold }: Group): boolean {
  const cause = latest.find((answer) => answer.threshold?.lapsed)?.threshold?.lapsed;
  return (cause === 'model' || cause === 'wording') && !threshold?.lapsed;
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
