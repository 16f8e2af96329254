import { type CalibrationFinding, calibrate, calibrateFromLog, type QualityOptions } from '@decisions/sdk/quality';
import { type Command, Option } from 'commander';
import { describeFinding } from '../evaluation/describe';
import { type LabelFlags, labelledCommand, readExamples, toLibraryExamples } from '../evaluation/examples';
import { saveCalibration } from '../evaluation/save-calibration';
import { clientOf, prepareRun, sayCaveats } from '../evaluation/side';
import { decimal, moment } from '../flags/arguments';
import { toSettings } from '../flags/routing-flags';
import { type LoadedDecision, loadDecision } from '../session/load-decision';
import { type Session, withSession } from '../session/session';
import { say } from '../terminal/output';

interface CalibrateFlags extends LabelFlags, QualityOptions {
  readonly maxError: number;
  readonly fromLog?: boolean;
  readonly write?: boolean;
}

/** What a source of labels shows. */
interface Found {
  readonly findings: readonly CalibrationFinding[];
  readonly warnings: readonly string[];
}

export function addCalibrate(program: Command): void {
  const command = labelledCommand(
    program,
    'calibrate',
    'find thresholds that keep the error under a target, for the provider and its fallback',
  );
  // These say how to read a file and ask a provider. `--from-log` does neither, so `checkSource` requires what a file needs.
  const fileFlags = command.options.map((option) => option.makeOptionMandatory(false).attributeName());
  command.registeredArguments.at(-1)?.argOptional();
  command
    .addOption(new Option('--from-log', 'use the labelled audits in the log, and ask no provider').conflicts(fileFlags))
    .option('--since <when>', 'with --from-log: an age such as 30d, or a date', moment)
    .option('--until <when>', 'the same, exclusive', moment)
    .option('--max-error <0-1>', 'the error to stay under, among kept answers', decimal(0.0001, 0.9999), 0.05)
    .option('--write', 'save the thresholds in the decision file, or as a new version of a stored name')
    .action((reference: string, input: string | undefined, flags: CalibrateFlags) => {
      checkSource(command, input, flags);
      return withSession(command, async (session) => {
        const decision = await loadDecision(session.client, reference);
        const found = await (input === undefined
          ? fromLog(session, decision, flags)
          : fromFile(session, decision, input, flags));
        await show(session, found, flags.maxError);
        if (flags.write) await saveCalibration(session, decision, found.findings);
      });
    });
}

function checkSource(command: Command, input: string | undefined, flags: CalibrateFlags): void {
  if (flags.fromLog) {
    if (input !== undefined) command.error('error: --from-log takes no input file');
    return;
  }
  if (input === undefined) command.error("error: missing required argument 'input', or --from-log");
  if (flags.since || flags.until) command.error('error: --since and --until need --from-log');
}

function fromLog({ client }: Session, { handle, version }: LoadedDecision, flags: CalibrateFlags): Promise<Found> {
  const { maxError, since, until } = flags;
  return calibrateFromLog(client, handle, { maxError, since, until, version });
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
