import { counted, DEFAULT_MAX_FAILURES, sha256 } from '@decisions/sdk/internal';
import type { Command } from 'commander';
import { addedColumns } from '../batch/added-columns';
import { fillOutput, type Job, unanswered } from '../batch/fill-output';
import { formatFor } from '../batch/format';
import { Journal } from '../batch/journal';
import { lockOutput } from '../batch/lock';
import { checkOutput, digestOf } from '../batch/output-file';
import { checkSubject } from '../batch/subject-column';
import { type DatasetFlags, datasetCommand, openDataset } from '../dataset/dataset';
import { estimate } from '../dataset/estimate';
import { Tally } from '../dataset/tally';
import { InputError } from '../files/input-error';
import { needsByteOrderMark } from '../files/read-text';
import { layoutIdentity } from '../flags/layout-flags';
import { toLimits } from '../flags/pace-flags';
import { toSettings } from '../flags/routing-flags';
import { loadDecision } from '../session/load-decision';
import { type Session, withSession } from '../session/session';
import { interruption } from '../terminal/interruption';
import { dollars, say } from '../terminal/output';

interface BatchFlags extends DatasetFlags {
  readonly out: string;
  readonly prefix?: string;
  readonly decimalComma?: boolean;
  readonly dryRun?: boolean;
}

export function addBatch(program: Command): void {
  datasetCommand(program, 'batch', 'run a decision on every row of a file; run it again to resume')
    .option('--out <file>', 'a .csv, .tsv or .jsonl file to write')
    .option('--subject-column <name>', 'whom each row is about, so that its call can be erased')
    .option('--prefix <text>', 'put before the name of each added column')
    .option('--decimal-comma', 'write the added numbers as 0,93 in CSV and TSV')
    .option('--dry-run', 'estimate the cost, and call nobody')
    .action(async (reference: string, input: string, flags: BatchFlags, command: Command) => {
      if (!flags.out && !flags.dryRun) command.error("error: required option '--out <file>' not specified");
      await withSession(command, async (session) => {
        const job = await planJob(session, reference, input, flags);
        const unlock = flags.dryRun ? undefined : lockOutput(flags.out);
        try {
          if (flags.out) {
            await job.journal.load();
            await checkOutput(flags.out, input, job.journal);
          }
          await (flags.dryRun ? showEstimate : runJob)(session, job, flags);
        } finally {
          job.journal.close();
          unlock?.();
        }
      });
    });
}

/** Reads the whole input once, so that a bad row is reported before anything is spent. */
async function planJob(session: Session, reference: string, input: string, flags: BatchFlags): Promise<Job> {
  const decision = await loadDecision(session.client, reference);
  const { definition } = decision;
  const dataset = await openDataset(input, flags);
  const { table, subjectColumn } = dataset;
  const added = addedColumns(definition, flags.prefix ?? '', table.headings);
  const format = formatFor(flags.out ?? '.csv', table, added.names, {
    byteOrderMark: await needsByteOrderMark(input, flags.encoding),
    decimalComma: flags.decimalComma,
  });
  const settings = toSettings(flags);
  const client = session.clientFor({ ...definition, ...settings });
  const tryCall = (subject?: string): unknown => client.explain(definition, '', { ...settings, subject });
  // A call that cannot be routed would fail every row. After this, only a subject can be at fault.
  tryCall();
  let rowCount = 0;
  for await (const row of table.rows()) {
    rowCount++;
    if (subjectColumn !== undefined && dataset.stateOf(row) !== undefined)
      checkSubject(input, row, subjectColumn, tryCall);
  }
  if (rowCount === 0) throw new InputError(`${input} has a header and no rows.`);

  // Limits, timeouts and the like may change between runs, since they do not change an answer.
  const { provider, model, region, zeroRetention, minConfidence } = { ...session.defaults, ...definition, ...settings };
  const identity = [
    await digestOf(input),
    flags.encoding,
    dataset.stateColumns,
    definition.questions,
    definition.calibration,
    added.names,
    ...layoutIdentity(flags),
    ...(flags.stateObject ? ['state object'] : []),
    ...(definition.levelCalibration ? [definition.levelCalibration] : []),
    // Rows that were answered under another subject, or none, would be missed by an erasure.
    ...(subjectColumn === undefined ? [] : [{ subjectColumn }]),
  ];
  const run = await sha256([identity, provider, model, region, zeroRetention, minConfidence]);
  const journal = new Journal(flags.out, run, rowCount, session.providers);
  return { client, decision, input, out: flags.out, dataset, rowCount, added, format, journal };
}

async function showEstimate(session: Session, job: Job, flags: BatchFlags): Promise<void> {
  const { definition } = job.decision;
  const route = job.client.explain(definition, '', toSettings(flags));
  const cost = await estimate(unanswered(job), definition.questions, route, session.providers);
  await session.show({ rows: job.rowCount, ...cost }, () => [
    `${counted(job.rowCount, 'row needs', 'rows need')} ${counted(cost.calls, 'call')} to ${cost.provider}: ${counted(cost.actions, 'action')}${cost.maxActions > cost.actions ? `, or ${cost.maxActions} if all fall back` : ''}.`,
    `Roughly ${cost.inputTokens} tokens, at four characters each: provider's cost ${cost.costUsd === undefined ? '' : 'about '}${dollars(cost.costUsd)}.`,
  ]);
}

async function runJob(session: Session, job: Job, flags: BatchFlags): Promise<void> {
  const { journal, rowCount } = job;
  const settings = toSettings(flags);
  const asked = { ...job.decision.definition, ...settings };
  await session.prepare(asked);
  const resumed = journal.answered;
  if (resumed > 0) say(`Resuming: ${resumed} of ${rowCount} rows are already answered.`);

  const signal = interruption('Stopped. Run the same command again to resume.');
  const tally = new Tally();
  if (resumed > 0 && !journal.knowsHosts)
    say('The journal does not say which host gave those answers, so that is not checked.');
  journal.open();
  // Rows that failed before are asked one after another now, however far apart they lie in the file.
  const maxFailures = (flags.maxFailures ?? DEFAULT_MAX_FAILURES) + journal.answeredUpTo - resumed;
  const blank = await fillOutput(job, tally, { ...settings, ...toLimits(flags, asked), maxFailures, signal });

  const { failed, fellBack, firstFallback, firstError, actions, costUsd } = tally;
  if (firstFallback)
    say(
      `${counted(fellBack, 'row')} went to the fallback, the first after ${firstFallback.from} failed (${firstFallback.reason}).`,
    );
  await session.show(
    { out: flags.out, rows: rowCount, answered: journal.answered, resumed, failed, fellBack, blank, actions, costUsd },
    () => [
      `Wrote ${counted(rowCount, 'row')} to ${flags.out}${blank > 0 ? `, ${blank} of them with no state` : ''}. This run cost ${counted(actions, 'action')}.`,
    ],
  );
  if (!firstError) return;
  const advice = firstError.reason ? ' Run the same command again to retry.' : '';
  throw new Error(
    `${counted(failed, 'row')} failed; see the ${job.added.names.at(-1)} column.${advice} The first: ${firstError.message}`,
  );
}
