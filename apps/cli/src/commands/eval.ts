import { writeFile } from 'node:fs/promises';
import { SharedBudget } from '@decisions/sdk/internal';
import { evaluate } from '@decisions/sdk/quality';
import type { Command } from 'commander';
import { describeRuns } from '../evaluation/describe';
import {
  type Examples,
  type LabelFlags,
  labelledCommand,
  readExamples,
  toLibraryExamples,
} from '../evaluation/examples';
import { findRival } from '../evaluation/rival';
import { rowWarningsIn, runsOf, type Scored, type Section, toJson } from '../evaluation/sections';
import { clientOf, prepareRun, type Side, sayCaveats, whyOff } from '../evaluation/side';
import { modeOfCopy } from '../files/file-mode';
import { decimal, outputPath } from '../flags/arguments';
import { type PaceFlags, toBudgets } from '../flags/pace-flags';
import { toSettings } from '../flags/routing-flags';
import { loadDecision } from '../session/load-decision';
import { type Session, withSession } from '../session/session';
import { percent, say } from '../terminal/output';

interface EvalFlags extends LabelFlags {
  readonly minAccuracy?: number;
  readonly against?: string;
  readonly report?: string;
}

export function addEval(program: Command): void {
  labelledCommand(program, 'eval', 'score a provider against labels')
    .option('--min-accuracy <0-1>', 'fail below this; refusals and failures count as wrong', decimal(0, 1))
    .option('--against <other>', 'compare with a provider, provider:model, model, version or decision file')
    .option('--report <file.html>', 'write a page with charts', outputPath('.html', '.htm'))
    .action((reference: string, input: string, flags: EvalFlags, command: Command) =>
      withSession(command, async (session) => {
        const decision = await loadDecision(session.client, reference);
        const examples = await readExamples(input, decision.definition.questions, flags);
        const side = { decision, settings: toSettings(flags) };
        const { against } = flags;
        const rival = against === undefined ? undefined : await findRival(session, against, side, examples);

        const budget = new SharedBudget(toBudgets(flags));
        const first = await score(session, side, examples, flags, budget);
        // What has been paid for is shown even if the other side fails.
        const [other] = await Promise.allSettled([rival && score(session, rival, examples, flags, budget)]);
        const second = other.status === 'fulfilled' ? other.value : undefined;

        const runs = runsOf(examples, first, second);
        const [own, compared] = runs;
        for (const warning of rowWarningsIn(runs)) say(warning);
        await session.show({ ...toJson(own), against: compared && toJson(compared) }, () => describeRuns(runs));
        if (flags.report) {
          const { renderReport } = await import('../evaluation/report');
          const unscored = other.status === 'rejected' ? `${against}: ${other.reason.message}` : undefined;
          const page = await renderReport({
            runs,
            input,
            rows: examples.all.length,
            inputWarnings: examples.warnings,
            unscored,
          });
          await writeFile(flags.report, page, { mode: modeOfCopy(input) });
          say(`Wrote ${flags.report}.`);
        }
        if (other.status === 'rejected') {
          say(`--against ${against} could not be scored, so nothing was compared.`);
          throw other.reason;
        }
        for (const section of own.sections) checkAccuracy(section, flags.minAccuracy);
      }),
    );
}

async function score(
  session: Session,
  side: Side,
  examples: Examples,
  flags: PaceFlags,
  budget: SharedBudget,
): Promise<Scored> {
  const { definition, handle } = side.decision;
  const client = clientOf(session, side);
  const options = await prepareRun(session, side, flags, examples.all.length);
  const evaluation = await evaluate(client, handle, toLibraryExamples(examples, definition.questions), {
    ...options,
    ...budget.left,
    onItem(item, provider) {
      budget.spend(item);
      options.onItem?.(item, provider);
    },
  });
  const { provider } = client.explain(definition, '', side.settings);
  if (provider !== evaluation.provider) say(`Passing over ${provider}. ${whyOff(session, side)}`.trim());
  sayCaveats(evaluation);
  return { decision: side.decision, evaluation };
}

function checkAccuracy({ id, metrics }: Section, minAccuracy = 0): void {
  const { correct, n, refusals, failures } = metrics;
  const labelled = n + refusals + failures;
  if (minAccuracy === 0 || correct / labelled >= minAccuracy) return;
  if (labelled === 0)
    throw new Error(`${id} has only taught rows, so --min-accuracy cannot be checked. Use other rows.`);
  throw new Error(
    `${id} is right on ${percent(correct / labelled)} of ${labelled} labelled rows, which is below ${percent(minAccuracy)}.`,
  );
}
