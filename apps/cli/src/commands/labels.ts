import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { DecisionState, LogRow } from '@decisions/sdk';
import type { Example } from '@decisions/sdk/quality';
import { type Command, InvalidArgumentError } from 'commander';
import { OWNER_ONLY } from '../files/file-mode';
import { moment } from '../flags/arguments';
import { withSession } from '../session/session';
import { printJson, say } from '../terminal/output';

interface LabelsFlags {
  readonly since?: Date;
  readonly audited?: boolean;
  readonly out?: string;
}

export function addLabels(program: Command): void {
  program
    .command('labels')
    .description("export a decision's labelled calls as JSON Lines, which eval and calibrate read")
    .argument('<name>')
    .option('--audited', 'only the calls that were drawn at random')
    .option('--since <when>', 'an age such as 12h, or a date', moment)
    .option('--out <file.jsonl>', 'write this file, in place of printing', jsonLinesPath)
    .action((decisionName: string, { since, audited, out }: LabelsFlags, command: Command) =>
      withSession(command, async ({ client }) => {
        const counts = { exported: 0, unaudited: 0, stateless: 0 };
        async function* examples(): AsyncGenerator<Example> {
          for await (const row of client.reviews.rows('labelled', { decisionName, since })) {
            if (audited && row.review !== 'audit') continue;
            const state = wholeState(row);
            counts[state === undefined ? 'stateless' : 'exported']++;
            if (state === undefined) continue;
            if (row.review !== 'audit') counts.unaudited++;
            yield { state, labels: row.labels ?? {} };
          }
          if (counts.stateless > 0)
            say(`Left out ${counts.stateless} calls whose whole state or images were not kept.`);
          if (counts.exported === 0) throw new Error(`There are no labelled calls of "${decisionName}" to export.`);
        }
        if (out) await writeLines(out, examples());
        else for await (const example of examples()) await printJson(example);

        say(`Exported ${counts.exported} calls${out ? ` to ${out}` : ''}.`);
        if (counts.unaudited > 0) {
          say(
            `${counts.unaudited} of them were not drawn at random, so accuracy on this file will understate production's. Add --audited to leave them out.`,
          );
        }
        const passedOver = await countPassedOver(client.reviews.rows('audits', { decisionName, since }));
        if (passedOver > 0) {
          say(
            `${passedOver} audits lack a label that a later one has, so the labelled audits are no random sample, and a calibration on them carries no guarantee. Label the oldest first, or use calibrate --from-log.`,
          );
        }
      }),
    );
}

/** Audits with an unlabelled answer to a question on which a later audit has a label. `rows` come oldest first. */
async function countPassedOver(rows: AsyncIterable<LogRow>): Promise<number> {
  const backlog = new Map<string, string[]>();
  const passedOver = new Set<string>();
  for await (const { decisionId, review, answers = {}, labels = {} } of rows) {
    if (review !== 'audit') continue;
    for (const [id, { type }] of Object.entries(answers)) {
      const waiting = backlog.get(id) ?? [];
      backlog.set(id, waiting);
      if (Object.hasOwn(labels, id)) for (const each of waiting.splice(0)) passedOver.add(each);
      else if (type !== 'refused') waiting.push(decisionId);
    }
  }
  return passedOver.size;
}

function jsonLinesPath(path: string): string {
  if (/\.jsonl$/i.test(path)) return path;
  throw new InvalidArgumentError('It must end in .jsonl.');
}

/** A row that was not queued has its state only with `logState: 'full'`, and as text. */
function wholeState({ sample, state }: LogRow): DecisionState | undefined {
  if (sample) return sample.images ? undefined : sample.state;
  if (state?.text === undefined || state.truncated || state.images) return undefined;
  try {
    const parsed: unknown = JSON.parse(state.text);
    return typeof parsed === 'object' && JSON.stringify(parsed) === state.text ? (parsed ?? state.text) : state.text;
  } catch {
    return state.text;
  }
}

/** Through a draft, so that a failure leaves an earlier file as it was. */
async function writeLines(path: string, examples: AsyncIterable<Example>): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  async function* lines(): AsyncGenerator<string> {
    for await (const example of examples) yield `${JSON.stringify(example)}\n`;
  }
  try {
    await pipeline(lines, createWriteStream(draft, { mode: OWNER_ONLY }));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
