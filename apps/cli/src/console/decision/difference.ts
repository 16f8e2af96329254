// What changes when one version of a decision takes the place of another.
import type { DecisionDefinition } from '@decisions/sdk';
import { areSameCutPoints, levelsInForce, wordingOf } from '@decisions/sdk/internal';
import { percent } from '../../terminal/output';

export const CALIBRATIONS = ['calibration', 'levelCalibration', 'gateCalibration'] as const;
export type CalibrationField = (typeof CALIBRATIONS)[number];
type Entry = NonNullable<DecisionDefinition[CalibrationField]>[number];

/** `routing` is a doubt, since only a call shows which model answers. */
export type Lapse = 'dropped' | 'wording' | 'provider' | 'levels' | 'routing';

/** The definition with each calibration as a line of text, and none of its digests. */
export function readable(definition: DecisionDefinition): Record<string, unknown> {
  const { name, calibration, levelCalibration, gateCalibration, ...rest } = definition;
  const summaries = CALIBRATIONS.flatMap((field) => {
    const ids = [...new Set(definition[field]?.map(({ question }) => question))];
    const lines = ids.map((id) => [id, entriesOf(definition, field, id).map(summary).join('\n')]);
    return ids.length > 0 ? [[field, Object.fromEntries(lines)]] : [];
  });
  return { ...rest, ...Object.fromEntries(summaries) };
}

/** Why a question of `wanted` will be answered without that calibration. Absent if it holds, or neither version has one. */
export function lapseOf(
  field: CalibrationField,
  id: string,
  wanted: DecisionDefinition,
  live: DecisionDefinition | undefined,
): Lapse | undefined {
  const [saved, earlier] = [entriesOf(wanted, field, id), live ? entriesOf(live, field, id) : []];
  if (saved.length === 0) return earlier.length > 0 ? 'dropped' : undefined;
  const question = wanted.questions[id];
  const worded = saved.filter(({ wording }) => question && wording === wordingOf(question));
  if (worded.length === 0) return 'wording';
  const isPinned = wanted.provider !== undefined && wanted.provider !== 'auto';
  const routed = worded.filter(({ provider }) => !isPinned || provider === wanted.provider);
  if (routed.length === 0) return 'provider';
  if (field === 'calibration' && !routed.some((entry) => hasItsCutPoints(entry, wanted))) return 'levels';

  const isRemeasured = routed.some((a) => !earlier.some((b) => a.provider === b.provider && a.model === b.model));
  if (!live || isRemeasured) return undefined;
  const isOtherModel = wanted.model !== live.model && !routed.some(({ model }) => model === wanted.model);
  const route = ({ provider = 'auto', region, zeroRetention = false }: DecisionDefinition): string =>
    [provider, region, zeroRetention].join();
  return isOtherModel || (!isPinned && route(wanted) !== route(live)) ? 'routing' : undefined;
}

function entriesOf(definition: DecisionDefinition, field: CalibrationField, id: string): Entry[] {
  return (definition[field] ?? []).filter(({ question }) => question === id);
}

/** Under the cut points that the router would use, if the model and host that were measured answer. */
function hasItsCutPoints(entry: Entry, { questions, levelCalibration }: DecisionDefinition): boolean {
  const { question, provider, model, source } = entry;
  // No state is known yet, and an entry that names no host holds on any.
  const fits = levelCalibration?.map((fit) => ({ ...fit, shapes: undefined, source: source && fit.source }));
  const call = { request: { state: '', questions }, levelCalibration: fits };
  const inForce = levelsInForce(call, question, { provider, model, source });
  return areSameCutPoints('cutPoints' in entry ? entry.cutPoints : undefined, inForce?.cutPoints);
}

function summary(entry: Entry): string {
  const by = `${entry.provider} ${entry.model}`;
  if ('allowBelow' in entry) return `${by}: allow below ${entry.allowBelow}, deny above ${entry.denyAbove}`;
  if ('taughtBy' in entry) return `${by}: cut points ${entry.cutPoints.join(', ')}`;
  if (entry.threshold === null) return `${by}: every answer is uncertain`;
  return `${by}: threshold ${entry.threshold}, for an error of at most ${percent(entry.maxError)}`;
}
