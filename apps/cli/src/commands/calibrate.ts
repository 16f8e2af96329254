import type { DecisionQuestions } from '@decisions/sdk';
import { asGateLabelled, groupBy } from '@decisions/sdk/internal';
import { type CalibrationFinding, calibrate, calibrateFromLog, calibrateGate, fitLevels } from '@decisions/sdk/quality';
import { type Command, Option } from 'commander';
import { describeGateFindings } from '../describe/gate-findings';
import { describeFinding, describeLevelFinding } from '../evaluation/describe';
import { type LabelFlags, labelledCommand, readExamples, toLibraryExamples } from '../evaluation/examples';
import { saveCalibration, saveGateCalibration, saveLevelCalibration } from '../evaluation/save-calibration';
import { clientOf, prepareRun, sayCached, sayCaveats } from '../evaluation/side';
import { decimal } from '../flags/arguments';
import { type LogSourceFlags, withLogSource } from '../flags/log-source';
import { toSettings } from '../flags/routing-flags';
import { loadDecision } from '../session/load-decision';
import { type Session, withSession } from '../session/session';
import { say } from '../terminal/output';

interface CalibrateFlags extends LabelFlags, LogSourceFlags {
  readonly maxError: number;
  readonly maxMissed?: number;
  readonly maxBlocked?: number;
  readonly fitLevels?: boolean;
  readonly write?: boolean;
}

interface Found<Finding = { readonly question: string }> {
  readonly findings: readonly Finding[];
  readonly warnings: readonly string[];
}

export function addCalibrate(program: Command): void {
  const description = "find thresholds, or a gate's cut-offs, that meet a target, for the provider and its fallback";
  const command = labelledCommand(program, 'calibrate', description);
  command.registeredArguments.at(-1)?.argOptional();
  // The flags so far say how to read a file and ask a provider, and `--from-log` does neither.
  const fromLog = new Option('--from-log', 'use the labelled audits in the log, and ask no provider');
  fromLog.conflicts(command.options.map((option) => option.attributeName()));
  const levels = new Option('--fit-levels', "fit the cut points between each rating's levels, and no threshold");
  const share = decimal(0.0001, 0.9999);
  const gateTarget = (flag: string, target: string): Option =>
    new Option(`${flag} <0-1>`, `for a gate: ${target}`).argParser(share).conflicts(['maxError', 'fromLog']);
  withLogSource(command, fromLog)
    .option('--max-error <0-1>', 'the error to stay under, among kept answers', share, 0.05)
    .addOption(gateTarget('--max-missed', "the share of each risk's dangers that it may allow (0.05)"))
    .addOption(gateTarget('--max-blocked', 'the share of safe calls that it may deny (0.02)'))
    .addOption(levels.conflicts(['fromLog', 'maxError', 'maxMissed', 'maxBlocked']))
    .option('--write', 'save the result in the decision file, or as a new version of a stored name')
    .action((reference: string, input: string | undefined, flags: CalibrateFlags) =>
      withSession(command, (session) => calibrateDecision(session, reference, input, flags)),
    );
}

async function calibrateDecision(
  session: Session,
  reference: string,
  input: string | undefined,
  flags: CalibrateFlags,
): Promise<void> {
  const { maxError, maxMissed, maxBlocked, since, until, write } = flags;
  const decision = await loadDecision(session.client, reference);
  const { definition, handle, version } = decision;
  const isForGate = (maxMissed ?? maxBlocked) !== undefined;
  if (definition.cutOffs && !isForGate && !flags.fitLevels)
    say("This finds thresholds, and leaves the gate's cut-offs as they are. For those, add --max-missed 0.05.");

  const reportThresholds = async (found: Found<CalibrationFinding>): Promise<void> => {
    await session.show({ maxError, ...toJson(found) }, () => found.findings.map(describeFinding));
    found.warnings.forEach(say);
    if (write) await saveCalibration(session, decision, found.findings);
  };
  if (input === undefined)
    return reportThresholds(await calibrateFromLog(session.client, handle, { maxError, since, until, version }));

  const questions = isForGate ? (asGateLabelled(definition.questions) as DecisionQuestions) : definition.questions;
  const examples = toLibraryExamples(await readExamples(input, questions, flags), questions);
  const side = { decision, settings: toSettings(flags) };
  const options = await prepareRun(session, side, flags, examples.length);
  const client = clientOf(session, side);

  if (flags.fitLevels) {
    const result = await fitLevels(client, handle, examples, options);
    result.evaluations.forEach(sayCaveats);
    await session.show(toJson(result), () => result.findings.map(describeLevelFinding));
    result.warnings.forEach(say);
    if (write) await saveLevelCalibration(session, decision, result);
  } else if (isForGate) {
    let cached = 0;
    const onItem: typeof options.onItem = (item, provider) => {
      if (item.result?.cached) cached++;
      options.onItem?.(item, provider);
    };
    const result = await calibrateGate(client, handle, examples, { ...options, maxMissed, maxBlocked, onItem });
    const json = { cutOffs: result.decision.cutOffs, ...toJson(result, { overall: result.overall }) };
    await session.show(json, () => describeGateFindings(result));
    sayCached(cached);
    result.warnings.forEach(say);
    if (write) await saveGateCalibration(session, decision, result);
  } else {
    const result = await calibrate(client, handle, examples, { ...options, maxError });
    result.evaluations.forEach(sayCaveats);
    await reportThresholds(result);
  }
}

function toJson({ findings, warnings }: Found, more?: object): object {
  return { questions: Object.fromEntries(groupBy(findings, ({ question }) => question)), ...more, warnings };
}
