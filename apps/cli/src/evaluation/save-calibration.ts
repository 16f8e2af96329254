import { chmod, realpath, rename, stat, writeFile } from 'node:fs/promises';
import type { Calibration } from '@decisions/sdk';
import { mergeFindings } from '@decisions/sdk/internal';
import type { CalibrationFinding } from '@decisions/sdk/quality';
import { type LoadedDecision, readDecisionJson } from '../session/load-decision';
import type { Session } from '../session/session';
import { say } from '../terminal/output';

/** Saves what the findings settle: in the decision's file, or for a stored one as a new version that is not published. */
export async function saveCalibration(
  session: Session,
  decision: LoadedDecision,
  findings: readonly CalibrationFinding[],
): Promise<void> {
  const settled = findings.filter(({ outcome }) => outcome !== 'undecided');
  if (settled.length === 0) throw new Error('There is no threshold to save.');
  if (decision.path) await saveInFile(decision.path, settled);
  else await pushVersion(session, decision, settled);

  const missed = settled.filter(({ threshold }) => threshold === null).length;
  if (missed === settled.length) throw new Error('None has a threshold, so all their answers will be uncertain.');
  if (missed > 0) say(`With no threshold, all the answers of ${missed} of them will be uncertain.`);
}

async function saveInFile(path: string, settled: readonly CalibrationFinding[]): Promise<void> {
  const file = await readDecisionJson(path);
  const earlier = (file.calibration ?? []) as Calibration[];
  const calibration = mergeFindings(earlier, settled);
  const target = await realpath(path);
  const draft = `${target}.${process.pid}.tmp`;
  await writeFile(draft, `${JSON.stringify({ ...file, calibration }, null, 2)}\n`);
  await chmod(draft, (await stat(target)).mode);
  await rename(draft, target);
  say(
    `Saved ${settled.length} entries in ${path}, in place of ${earlier.length + settled.length - calibration.length}.`,
  );
}

async function pushVersion(
  { client: { definitions } }: Session,
  { definition }: LoadedDecision,
  settled: readonly CalibrationFinding[],
): Promise<void> {
  const calibration = mergeFindings(definition.calibration ?? [], settled);
  const { name, version, created } = await definitions.push({ ...definition, calibration });
  const { current } = await definitions.get(name, version);
  say(
    created ? `Stored ${name} as version ${version}.` : `Version ${version} of ${name} already has these thresholds.`,
  );
  if (!current) say(`To make it current: decisions publish ${name} ${version}`);
}
