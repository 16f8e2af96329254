import { createHash } from 'node:crypto';
import { existsSync, realpathSync, statSync } from 'node:fs';
import type { LearnFinding, LearnProgress } from '@decisions/sdk/local';
import type { Example } from '@decisions/sdk/quality';
import { type Command, Option } from 'commander';
import { withInputFlags } from '../dataset/dataset';
import { readLoggedExamples } from '../dataset/logged-labels';
import { type LabelFlags, readExamples, toLibraryExamples } from '../evaluation/examples';
import { modeOfCopy, OWNER_ONLY } from '../files/file-mode';
import { InputError } from '../files/input-error';
import { writeWhole } from '../files/write-whole';
import { decimal, outputPath } from '../flags/arguments';
import { withLabelFlags } from '../flags/label-flags';
import { type LogSourceFlags, withLogSource } from '../flags/log-source';
import { loadDecision } from '../session/load-decision';
import { type Session, withSession } from '../session/session';
import { interruption } from '../terminal/interruption';
import { percent, say } from '../terminal/output';
import { type Progress, progress } from '../terminal/progress';

interface LearnFlags extends LabelFlags, LogSourceFlags {
  readonly out: string;
  readonly holdOut?: number;
}

export function addLearn(program: Command): void {
  const command = program
    .command('learn')
    .description('teach the local model from labels, for --learned')
    .argument('<decision>', 'a JSON file, a stored name, or name@version')
    .argument('[input]', 'a CSV, TSV, JSON Lines or JSON file');
  for (const option of withLabelFlags(withInputFlags(command)).options) option.conflicts('fromLog');
  command
    .requiredOption('--out <file.json>', 'where to write what was learned', outputPath('.json'))
    .option('--hold-out <0-1>', 'leave this share of the states untaught, for eval and calibrate', decimal(0, 0.99));
  withLogSource(command, new Option('--from-log', 'use the labels that people gave to calls in the log'));
  command.action((reference: string, input: string | undefined, flags: LearnFlags) =>
    withSession(command, (session) => teach(session, reference, input, flags), { withLocal: false }),
  );
}

async function teach(session: Session, reference: string, input: string | undefined, flags: LearnFlags): Promise<void> {
  const { learn } = await import('@decisions/sdk/local');
  const { localOptionsIn, readLearned } = await import('../session/learned');
  const { out, since, until, holdOut = 0 } = flags;
  const { definition } = await loadDecision(session.client, reference);
  const exists = existsSync(out);
  // No decision or table is a learned file, so this protects the inputs too, under any name.
  if (exists && statSync(out).size > 0 && !isLearned(await readLearned(out).catch(() => undefined)))
    throw new InputError(`${out} already exists, and is not a learned file. Choose another --out.`);

  const { questions } = definition;
  const all =
    input === undefined
      ? await readLoggedExamples(session.client, definition, { since, until })
      : toLibraryExamples(await readExamples(input, questions, flags), questions);
  const examples = all.filter((example) => drawOf(example) >= holdOut);
  const heldOut = all.length - examples.length;
  if (examples.length === 0) throw new InputError(`--hold-out ${holdOut} leaves no row to learn from.`);

  const signal = interruption(`Stopped. Nothing was written to ${out}.`);
  const { learned, findings, warnings } = await learn({ ...session.defaults, ...definition }, examples, {
    ...localOptionsIn(session.providers),
    signal,
    onProgress: showProgress(),
  });
  signal.throwIfAborted();
  const mode = input === undefined ? OWNER_ONLY : modeOfCopy(input);
  await writeWhole(exists ? realpathSync(out) : out, JSON.stringify(learned), mode);

  await session.show({ out, rows: all.length, heldOut, findings, warnings }, () => findings.flatMap(describeFinding));
  for (const warning of warnings) say(warning);
  if (heldOut > 0) say(`Held out ${heldOut} of ${all.length} rows, which eval and calibrate can score.`);
  say(
    findings.some(({ used }) => used)
      ? `Wrote ${out}. Use it with --learned ${out}.`
      : `Wrote ${out}, which changes no answer. More labels may help.`,
  );
}

function isLearned(file: unknown): boolean {
  return Object(file).format === 'decisions-learned';
}

/** From 0 up to 1, and the same for a state wherever and however often it appears. */
function drawOf({ state }: Example): number {
  return createHash('sha256').update(JSON.stringify(state)).digest().readUInt32BE() / 2 ** 32;
}

function showProgress(): (event: LearnProgress) => void {
  let current: { label: string; report: Progress } | undefined;
  return ({ stage, question, done, total }) => {
    const label = {
      download: 'Downloading the local model, MB',
      read: `Reading the examples of ${question}`,
      fit: `Fitting ${question}, percent`,
    }[stage];
    if (current?.label !== label) current = { label, report: progress(label) };
    const unit = stage === 'download' ? 1e6 : 1;
    current.report(Math.round(done / unit), Math.round(total / unit));
  };
}

function describeFinding({ question, before, after, used, examples, fewLabels, noLabels }: LearnFinding): string[] {
  const verdict = used ? 'Learned.' : 'Not used, since the labels show no gain beyond chance.';
  return [
    `${question}: ${percent(before)} right before and ${percent(after)} after, cross-validated on ${examples} examples. ${verdict}`,
    ...(fewLabels.length > 0 ? [`  Few labels: ${fewLabels.join(', ')}`] : []),
    ...(noLabels.length > 0 ? [`  No labels: ${noLabels.join(', ')}`] : []),
  ];
}
