import { counted, surveyAudits } from '@decisions/sdk/internal';
import type { Example } from '@decisions/sdk/quality';
import type { Command } from 'commander';
import { sayStateless, wholeState } from '../dataset/logged-labels';
import { OWNER_ONLY } from '../files/file-mode';
import { writeWhole } from '../files/write-whole';
import { moment, outputPath } from '../flags/arguments';
import { withSession } from '../session/session';
import { printJson, say } from '../terminal/output';

interface LabelsFlags {
  readonly since?: Date;
  readonly audited?: boolean;
  readonly out?: string;
}

const FLAWS = {
  remainder: 'other calls of their time were pruned or evicted',
  surplus: 'they were drawn at a higher auditRate than others',
} as const;

export function addLabels(program: Command): void {
  program
    .command('labels')
    .description("export a decision's labelled calls as JSON Lines, which eval and calibrate read")
    .argument('<name>')
    .option('--audited', 'only a random sample of the live calls')
    .option('--since <when>', 'an age such as 12h, or a date', moment)
    .option('--out <file.jsonl>', 'write this file, in place of printing', outputPath('.jsonl'))
    .action((decisionName: string, { since, audited, out }: LabelsFlags, command: Command) =>
      withSession(command, async ({ client }) => {
        const { flawOf, passedOver, unlabellable } = await surveyAudits(client, { decisionName, since });
        const counts = { exported: 0, stateless: 0, unaudited: 0, remainder: 0, surplus: 0 };
        async function* examples(): AsyncGenerator<Example> {
          for await (const row of client.reviews.rows('labelled', { decisionName, since })) {
            const [flaw, state] = [flawOf(row), wholeState(row)];
            const isWanted = !audited || !flaw;
            if (flaw && (state !== undefined || !isWanted)) counts[flaw]++;
            if (!isWanted) continue;
            counts[state === undefined ? 'stateless' : 'exported']++;
            if (state !== undefined) yield { state, labels: row.labels ?? {} };
          }
          for (const flaw of ['remainder', 'surplus'] as const) {
            if (counts[flaw] === 0) continue;
            say(
              audited
                ? `Left out ${counted(counts[flaw], 'audit')}, since with them this would be no random sample: ${FLAWS[flaw]}. Without --audited, every label is exported.`
                : `${counted(counts[flaw], 'audit makes', 'audits make')} this no random sample: ${FLAWS[flaw]}. Add --audited to leave them out.`,
            );
          }
          sayStateless(counts.stateless);
          if (counts.exported === 0) throw new Error(`There are no labelled calls of "${decisionName}" to export.`);
        }
        if (out) await writeWhole(out, toLines(examples()), OWNER_ONLY);
        else for await (const example of examples()) await printJson(example);

        say(`Exported ${counted(counts.exported, 'call')}${out ? ` to ${out}` : ''}.`);
        if (!audited && counts.unaudited > 0) {
          say(
            `${counts.unaudited} of them were not drawn at random, so accuracy on this file will understate production's. Add --audited to leave them out.`,
          );
        }
        if (unlabellable > 0) {
          say(
            `${counted(unlabellable, 'audit')} cannot be labelled, so figures from this file hold only for calls that can. calibrate --from-log allows for the others.`,
          );
        }
        if (passedOver > 0) {
          say(
            `${counted(passedOver, 'audit lacks', 'audits lack')} a label that a later one has, so the labelled audits are no random sample, and a calibration on them carries no guarantee. Label the oldest first, or use calibrate --from-log.`,
          );
        }
      }),
    );
}

async function* toLines(examples: AsyncIterable<Example>): AsyncGenerator<string> {
  for await (const example of examples) yield `${JSON.stringify(example)}\n`;
}
