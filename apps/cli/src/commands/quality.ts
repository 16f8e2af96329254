import { type QualityOptions, quality } from '@decisions/sdk/quality';
import type { Command } from 'commander';
import { describeQuality } from '../describe/quality';
import { moment } from '../flags/arguments';
import { withSession } from '../session/session';

export function addQuality(program: Command): void {
  program
    .command('quality')
    .description("show a decision's accuracy in production, from the log; exits 1 on an alarm")
    .argument('<name>', 'the name of a decision, stored or not')
    .option('--since <when>', 'an age such as 30d, or a date', moment)
    .option('--until <when>', 'the same, exclusive', moment)
    .action((name: string, { since, until }: QualityOptions, command: Command) =>
      withSession(command, async ({ client, show }) => {
        const report = await quality(client, name, { since, until });
        await show(report, () => describeQuality(report));
        if (report.alarms.length > 0) process.exitCode = 1;
      }),
    );
}
