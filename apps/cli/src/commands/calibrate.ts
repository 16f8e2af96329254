import { type CalibrationFinding, calibrate } from '@decisions/sdk/quality';
import type { Command } from 'commander';
import { decimal } from '../arguments';
import { describeFinding } from '../evaluation/describe';
import { type LabelFlags, labelledCommand, readExamples, toLibraryExamples } from '../evaluation/examples';
import { saveCalibration } from '../evaluation/save-calibration';
import { clientOf, prepareRun, sayCaveats } from '../evaluation/side';
import { type LoadedDecision, loadDecision } from '../load-decision';
import { say } from '../output';
import { toSettings } from '../routing-flags';
import { type Session, withSession } from '../session';

interface CalibrateFlags extends LabelFlags {
  readonly maxError: number;
  readonly write?: boolean;
}

/** What a source of labels shows. */
interface Found {
  readonly findings: readonly CalibrationFinding[];
  readonly warnings: readonly string[];
}

export function addCalibrate(program: Command): void {
  labelledCommand(
    program,
    'calibrate',
    'find thresholds that keep the error under a target, for the provider and its fallback',
  )
    .option('--max-error <0-1>', 'the error to stay under, among kept answers', decimal(0.0001, 0.9999), 0.05)
    .option('--write', 'save the thresholds in the decision file, or as a new version of a stored name')
    .action((reference: string, input: string, flags: CalibrateFlags, command: Command) =>
      withSession(command, async (session) => {
        const decision = await loadDecision(session.client, reference);
        const found = await fromFile(session, decision, input, flags);
        await show(session, found, flags.maxError);
        if (flags.write) await saveCalibration(session, decision, found.findings);
      }),
    );
}

async function fromFile(
  session: Session,
  decision: LoadedDecision,
  input: string,
  flags: CalibrateFlags,
): Promise<Found> {
  const { questions } = decision.definition;
  const examples = toLibraryExamples(await readExamples(input, questions, flags), questions);
  const side = { decision, settings: toSettings(flags) };
  const options = { ...(await prepareRun(session, side, flags, examples.length)), maxError: flags.maxError };
  const result = await calibrate(clientOf(session, side), decision.handle, examples, options);
  result.evaluations.forEach(sayCaveats);
  return result;
}

async function show(session: Session, { findings, warnings }: Found, maxError: number): Promise<void> {
  const ids = new Set(findings.map(({ question }) => question));
  const questions = Object.fromEntries([...ids].map((id) => [id, findings.filter(({ question }) => question === id)]));
  await session.show({ maxError, questions, warnings }, () => findings.map(describeFinding));
  for (const warning of warnings) say(warning);
}
