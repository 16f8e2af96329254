import { accessSync, constants } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { DecisionQuestion } from '@decisions/sdk';
import { type Command, InvalidArgumentError } from 'commander';
import { decimal } from '../arguments';
import { labelsOf } from '../describe-answer';
import { compare, rivalsOf } from '../evaluation/compare';
import { describeComparison, describeMetrics } from '../evaluation/describe';
import { type Examples, type LabelFlags, labelledCommand, readExamples } from '../evaluation/examples';
import { metricsOf } from '../evaluation/metrics';
import { observe } from '../evaluation/observations';
import type { Section } from '../evaluation/report';
import { answererOf, type Subject, subjectsOf, type Trial, trialRunner } from '../evaluation/trial';
import { loadDecision } from '../load-decision';
import { percent, say } from '../output';
import { toSettings } from '../routing-flags';
import { withSession } from '../session';

interface EvalFlags extends LabelFlags {
  readonly minAccuracy?: number;
  readonly against?: string;
  readonly report?: string;
}

interface Scored extends Section {
  readonly id: string;
}

export function addEval(program: Command): void {
  labelledCommand(program, 'eval', 'score a provider against labels')
    .option('--min-accuracy <0-1>', 'fail below this; refusals and failures count as wrong', decimal(0, 1))
    .option('--against <other>', 'compare with a provider, provider:model, model, version or decision file')
    .option('--report <file.html>', 'write a page with charts', reportPath)
    .action((reference: string, input: string, flags: EvalFlags, command: Command) =>
      withSession(command, async (session) => {
        const decision = await loadDecision(session.client, reference);
        const examples = await readExamples(input, decision.definition.questions, flags);
        const settings = toSettings(flags);
        const subjects = subjectsOf(session, decision, settings);
        const findRivals = (subject: Subject): Promise<Subject[]> | undefined =>
          flags.against === undefined
            ? undefined
            : rivalsOf(session, flags.against, subject, settings, examples.questionIds);
        // A mistake in --against should cost nothing.
        await findRivals(subjects[0] as Subject);

        const runTrials = trialRunner(session, examples.all, flags);
        const [trial] = (await runTrials(subjects, 1)) as [Trial];
        const [rival] = await runTrials((await findRivals(trial)) ?? [], 1);
        const scored = score(examples, trial, '');
        const rivalScored = rival ? score(examples, rival, `, against ${flags.against}`, scored) : [];
        const all = [...scored, ...rivalScored];

        await session.show({ ...toJson(trial, scored), against: rival && toJson(rival, rivalScored) }, () =>
          all.flatMap(({ title, observed, comparison }) => [
            ...describeMetrics(title, metricsOf(observed)),
            ...(comparison ? describeComparison(comparison) : []),
          ]),
        );
        if (flags.report) {
          const { renderReport } = await import('../evaluation/report');
          await writeFile(flags.report, await renderReport(`Evaluation of ${decision.definition.name}`, all));
          say(`Wrote ${flags.report}.`);
        }
        for (const each of scored) checkAccuracy(each, flags.minAccuracy);
      }),
    );
}

function reportPath(path: string): string {
  if (!/\.html?$/i.test(path)) throw new InvalidArgumentError('It must end in .html.');
  try {
    accessSync(dirname(path), constants.W_OK);
    return path;
  } catch {
    throw new InvalidArgumentError('Its folder does not exist, or may not be written to.');
  }
}

function score({ questionIds, all }: Examples, trial: Trial, suffix: string, baseline?: readonly Scored[]): Scored[] {
  return questionIds.map((id, index) => {
    const observed = observe(id, all, trial);
    const earlier = baseline?.[index];
    const labels = labelsOf(trial.decision.definition.questions[id] as DecisionQuestion);
    return {
      id,
      title: `${id}, by ${answererOf(trial).title}${suffix}`,
      labels: [...new Set([...labels, ...(earlier?.labels ?? [])])],
      observed,
      comparison: earlier && compare(earlier.observed, observed),
    };
  });
}

function toJson(trial: Trial, scored: readonly Scored[]): object {
  const { provider, models } = answererOf(trial);
  const questions = scored.map(({ id, observed, comparison }) => [id, { ...metricsOf(observed), ...comparison }]);
  return { provider, models, actions: trial.tally.actions, questions: Object.fromEntries(questions) };
}

function checkAccuracy({ id, observed }: Scored, minAccuracy = 0): void {
  const { correct, n, refusals, failures } = metricsOf(observed);
  const labelled = n + refusals + failures;
  if (correct / labelled >= minAccuracy) return;
  throw new Error(
    `${id} is right on ${percent(correct / labelled)} of ${labelled} labelled rows, which is below ${percent(minAccuracy)}.`,
  );
}
