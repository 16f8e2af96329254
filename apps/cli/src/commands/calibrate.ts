import { realpath, rename, writeFile } from 'node:fs/promises';
import type { Calibration, DecisionQuestion } from '@decisions/sdk';
import { curveOf, fewestLabels, labelsNeeded, pickThreshold, wordingOf } from '@decisions/sdk/internal';
import type { Command } from 'commander';
import { decimal } from '../arguments';
import { type Examples, type LabelFlags, labelledCommand, readExamples } from '../evaluation/examples';
import { observe } from '../evaluation/observations';
import { answererOf, subjectsOf, type Trial, trialRunner } from '../evaluation/trial';
import { loadDecision, readDecisionJson } from '../load-decision';
import { percent, say } from '../output';
import { toSettings } from '../routing-flags';
import { withSession } from '../session';

interface CalibrateFlags extends LabelFlags {
  readonly maxError: number;
  readonly write?: boolean;
}

interface Finding extends Calibration {
  readonly kept: number;
  readonly wrong: number;
  /** With no threshold: about how many labels would give one. Absent when more would not help. */
  readonly labelsNeeded?: number | undefined;
}

export function addCalibrate(program: Command): void {
  labelledCommand(
    program,
    'calibrate',
    'find thresholds that keep the error under a target, for the provider and its fallback',
  )
    .option('--max-error <0-1>', 'the error to stay under, among kept answers', decimal(0.0001, 0.9999), 0.05)
    .option('--write', 'save the thresholds in the decision file')
    .action((reference: string, input: string, flags: CalibrateFlags, command: Command) =>
      withSession(command, async (session) => {
        const decision = await loadDecision(session.client, reference);
        if (flags.write && !decision.path)
          command.error('error: --write needs a decision file. Push the file afterwards.');
        const examples = await readExamples(input, decision.definition.questions, flags);
        const subjects = subjectsOf(session, decision, toSettings(flags));
        const trials = await trialRunner(session, examples.all, flags)(subjects, subjects.length);
        const findings = (await Promise.all(trials.map((trial) => calibrate(trial, examples, flags.maxError)))).flat();

        const byQuestion = examples.questionIds.map((id) => [id, findings.filter(({ question }) => question === id)]);
        await session.show({ maxError: flags.maxError, questions: Object.fromEntries(byQuestion) }, () =>
          findings.map(describe),
        );
        if (flags.write) await save(decision.path as string, findings);
      }),
    );
}

async function calibrate(trial: Trial, { questionIds, all }: Examples, maxError: number): Promise<Finding[]> {
  const { provider, models } = answererOf(trial);
  if (models.length === 0)
    throw new Error(`${provider} does not say which model answers, so no threshold could be bound to one.`);
  const findings: Finding[] = [];
  for (const question of questionIds) {
    const wording = wordingOf(trial.decision.definition.questions[question] as DecisionQuestion);
    for (const model of models) {
      const answered = observe(question, all, trial).answered.filter((each) => each.model === model);
      const labels = answered.length;
      const curve = curveOf(answered);
      const tooFew = labels < fewestLabels(maxError) ? fewestLabels(maxError) : undefined;
      const outcome = pickThreshold(curve, maxError) ?? {
        threshold: null,
        kept: 0,
        wrong: 0,
        labelsNeeded: labelsNeeded(curve, labels, maxError) ?? tooFew,
      };
      findings.push({ question, wording, provider, model, maxError, labels, ...outcome });
    }
  }
  return findings;
}

function describe({
  question,
  provider,
  model,
  threshold,
  kept,
  wrong,
  labels,
  maxError,
  labelsNeeded,
}: Finding): string {
  const who = `${question}, by ${provider} (${model})`;
  if (threshold !== null) {
    return `${who}: threshold ${threshold.toFixed(2)} keeps ${kept} of ${labels} (${percent(kept / labels)}), ${wrong} of them wrong. Its error is under ${percent(maxError)} with 95% confidence.`;
  }
  if (labelsNeeded)
    return `${who}: too few labels. There are ${labels}, and a guarantee of ${percent(maxError)} needs about ${labelsNeeded}.`;
  return `${who}: no threshold. Even its surest answers are wrong ${percent(maxError)} of the time or more, so more labels would not help.`;
}

/** Replaces the entries that these findings settle. Too few labels settle nothing. */
async function save(path: string, findings: readonly Finding[]): Promise<void> {
  const settled = findings.flatMap(({ kept: _kept, wrong: _wrong, labelsNeeded, ...entry }): Calibration[] =>
    labelsNeeded === undefined ? [entry] : [],
  );
  if (settled.length === 0) throw new Error('There is no threshold to save.');
  const file = await readDecisionJson(path);
  const earlier = (file.calibration ?? []) as Calibration[];
  const others = earlier.filter(
    (entry) =>
      !settled.some((each) => (['question', 'provider', 'model'] as const).every((key) => each[key] === entry[key])),
  );
  const target = await realpath(path);
  const draft = `${target}.${process.pid}.tmp`;
  await writeFile(draft, `${JSON.stringify({ ...file, calibration: [...others, ...settled] }, null, 2)}\n`);
  await rename(draft, target);
  say(`Saved ${settled.length} entries in ${path}, in place of ${earlier.length - others.length}.`);

  const missed = settled.filter(({ threshold }) => threshold === null).length;
  if (missed === settled.length) throw new Error('None has a threshold, so all their answers will be uncertain.');
  if (missed > 0) say(`With no threshold, all the answers of ${missed} of them will be uncertain.`);
}
