import { chmod, realpath, stat } from 'node:fs/promises';
import type { Calibration, DecisionDefinition } from '@decisions/sdk';
import { counted, isSettled, mergeFindings } from '@decisions/sdk/internal';
import type { CalibrationFinding, GateCalibrationResult, LevelFitResult } from '@decisions/sdk/quality';
import { writeWhole } from '../files/write-whole';
import { type LoadedDecision, readDecisionJson } from '../session/load-decision';
import type { Session } from '../session/session';
import { say } from '../terminal/output';

/** Saves what the findings settle: in the decision's file, or for a stored one as a new version that is not published. */
export async function saveCalibration(
  session: Session,
  decision: LoadedDecision,
  findings: readonly CalibrationFinding[],
): Promise<void> {
  const settled = findings.filter(isSettled);
  if (settled.length === 0) throw new Error('There is no threshold to save.');
  // A file keeps its other entries as they were written.
  const { calibration: earlier = [] } = decision.path ? await readDecisionJson(decision.path) : decision.definition;
  const calibration = mergeFindings(earlier as Calibration[], settled);
  const replaced = (earlier as Calibration[]).length + settled.length - calibration.length;
  const entries = counted(settled.length, 'entry', 'entries');
  await save(
    session,
    decision,
    { calibration },
    'thresholds',
    `${entries} in ${decision.path}, in place of ${replaced}`,
  );

  const missed = settled.filter(({ threshold }) => threshold === null).length;
  if (missed === settled.length) throw new Error('None has a threshold, so all their answers will be uncertain.');
  if (missed > 0) say(`With no threshold, all the answers of ${missed} of them will be uncertain.`);
}

/** Saves a gate's cut-offs in the same way. One that never allows is saved too, since the labels support no other. */
export async function saveGateCalibration(
  session: Session,
  decision: LoadedDecision,
  { decision: { cutOffs, gateCalibration }, overall }: GateCalibrationResult,
): Promise<void> {
  await save(session, decision, { cutOffs, gateCalibration }, 'cut-offs');
  if (!overall.some(({ canAllow }) => canAllow))
    throw new Error('The saved gate never allows on the models that were measured.');
}

/** Saves a rating's cut points in the same way. To leave good ones as they are is no failure. */
export async function saveLevelCalibration(
  session: Session,
  decision: LoadedDecision,
  { decision: { levelCalibration }, findings }: LevelFitResult,
): Promise<void> {
  if (findings.some(({ used }) => used)) await save(session, decision, { levelCalibration }, 'cut points');
  else say('There are no new cut points to save.');
}

async function save(
  { client: { definitions } }: Session,
  { path, definition }: LoadedDecision,
  fields: Partial<DecisionDefinition>,
  what: 'thresholds' | 'cut-offs' | 'cut points',
  saved = `the ${what} in ${path}`,
): Promise<void> {
  if (path) {
    await replaceFile(path, { ...(await readDecisionJson(path)), ...fields });
    return say(`Saved ${saved}.`);
  }
  const { name, version, created } = await definitions.push({ ...definition, ...fields });
  const { current } = await definitions.get(name, version);
  say(created ? `Stored ${name} as version ${version}.` : `Version ${version} of ${name} already has these ${what}.`);
  if (!current) say(`To make it current: decisions publish ${name} ${version}`);
}

async function replaceFile(path: string, content: object): Promise<void> {
  const target = await realpath(path);
  const { mode } = await stat(target);
  await writeWhole(target, `${JSON.stringify(content, null, 2)}\n`, mode);
  // The umask may have narrowed it.
  await chmod(target, mode);
}
