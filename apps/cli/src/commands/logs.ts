import type { DecisionClient, LogQuery, LogRow } from '@decisions/sdk';
import { counted } from '@decisions/sdk/internal';
import { type Command, Option } from 'commander';
import { summary } from '../describe/answer';
import { labelText } from '../describe/label-text';
import { cutOff, moment, whole } from '../flags/arguments';
import { withSession } from '../session/session';
import { say } from '../terminal/output';

const PAGE_SIZE = 500;

export interface FilterFlags extends Omit<LogQuery, 'decisionName' | 'decisionId'> {
  readonly decision?: string;
}

interface LogFlags extends FilterFlags {
  readonly id?: string;
  readonly limit: number;
  readonly all?: boolean;
  readonly follow?: boolean;
}

export function withFilterFlags(command: Command): Command {
  return command
    .option('--since <when>', 'an age such as 12h, or a date', moment)
    .option('--until <when>', 'the same, exclusive', moment)
    .option('--provider <id>', 'only this provider')
    .option('--decision <name>', 'only this named decision')
    .option('--decision-version <number>', 'only this stored version', whole(1))
    .option('--model <name>', 'only this model, as the provider reported it')
    .option('--subject <id>', 'only calls about this person')
    .addOption(new Option('--purpose <purpose>', 'only calls made for this').choices(['live', 'evaluation', 'shadow']));
}

export function toQuery(flags: FilterFlags): LogQuery {
  const { since, until, provider, decision, decisionVersion, model, subject, purpose } = flags;
  return { since, until, provider, decisionName: decision, decisionVersion, model, subject, purpose };
}

export function addLogs(program: Command): void {
  withFilterFlags(program.command('logs').description("show the agent's calls, newest first"))
    .option('--all-agents', 'every agent of the org')
    .option('--id <decisionId>', 'only this call')
    .option('--error [code]', 'only failed calls, or those with this code')
    .option('--limit <rows>', 'how many', whole(1), 20)
    .addOption(new Option('--all', 'every row').conflicts(['limit', 'follow']))
    .option('--follow', 'oldest first, and then each new row as it is written')
    .action((flags: LogFlags, command: Command) =>
      withSession(command, async ({ client, show }) => {
        const query = { ...toQuery(flags), allAgents: flags.allAgents, decisionId: flags.id, error: flags.error };
        const limit = flags.all ? Number.POSITIVE_INFINITY : flags.limit;
        const rows = flags.follow
          ? client.logs.follow({ ...query, limit: Math.min(limit, 1000) })
          : newest(client, query, limit);
        let isEmpty = true;
        for await (const row of rows) {
          isEmpty = false;
          await show(row, () => [describeRow(row)]);
        }
        if (isEmpty) say('No rows match. Check --store, --org, --agent (or --all-agents) and any filters.');
      }),
    );

  program
    .command('prune')
    .description("delete the agent's old log rows; balances do not change")
    .requiredOption('--older-than <when>', 'an age such as 90d, or a date', cutOff)
    .option('--all-agents', 'every agent of the org')
    .option('--labels', 'also delete the rows that have labels, which are otherwise kept')
    .action(({ olderThan, ...query }: { olderThan: Date; allAgents?: boolean; labels?: boolean }, command: Command) =>
      withSession(command, async ({ client, show }) => {
        const deleted = await client.logs.prune({ until: olderThan, ...query });
        await show({ deleted }, () => [`Deleted ${counted(deleted, 'row')}.`]);
      }),
    );

  program
    .command('erase')
    .description("remove a person's text, answers, labels and id from the org's log; what was charged stays")
    .addOption(new Option('--subject <id>', 'the person').conflicts('everything'))
    .option('--everything', 'every row of the org')
    .action(async ({ subject, everything }: { subject?: string; everything?: true }, command: Command) => {
      if (!subject && !everything)
        command.error('error: give --subject with an id, or --everything for the whole org.');
      if (command.optsWithGlobals().agent)
        command.error('error: erase covers every agent of the org, so leave out --agent.');
      await withSession(command, async ({ client, show, org }) => {
        const erased = await client.logs.erase(subject ? { subject } : { everything: true });
        await show({ erased }, () => [`Erased ${counted(erased, 'row')} of the org "${org}".`]);
        if (erased === 0) say('No rows were left to erase. If you expected some, check --store, --org and the id.');
      });
    });
}

async function* newest({ logs }: DecisionClient, query: LogQuery, limit: number): AsyncGenerator<LogRow> {
  let cursor: string | undefined;
  for (let left = limit; left > 0; left -= PAGE_SIZE) {
    const { rows, next } = await logs.list({ ...query, cursor, limit: Math.min(left, PAGE_SIZE) });
    yield* rows;
    if (!next) return;
    cursor = next;
  }
}

function describeRow(row: LogRow): string {
  const { decisionName, decisionVersion, provider, rule, cached, actions, answers = {}, error } = row;
  const decision = decisionVersion ? `${decisionName}@${decisionVersion}` : decisionName;
  const outcome = error
    ? `${error.code}: ${error.message}`
    : Object.entries(answers)
        .map(([id, answer]) => `${id}=${summary(answer)}`)
        .join(' ');
  const route = `${provider ?? '-'}/${rule ?? '-'}`.padEnd(15);
  const cost = (cached ? 'cached' : String(actions)).padEnd(6);
  return [
    row.at,
    row.decisionId,
    row.agent,
    decision ?? '-',
    route,
    cost,
    `${Math.round(row.durationMs)} ms`.padStart(7),
    row.erased && !error ? '(erased)' : outcome,
    ...(row.gate ? [`gate: ${row.gate.verdict}`] : []),
    ...Object.entries(row.labels ?? {}).map(([id, label]) => `label: ${id}=${labelText(label)}`),
    ...(row.unlabellable ? ['cannot be labelled'] : []),
    ...(row.shadowOf ? [`shadow of ${row.shadowOf}`] : []),
  ].join('  ');
}
