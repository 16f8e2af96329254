import type { DecisionClient, DecisionDefinition, DecisionState, LogRow } from '@decisions/sdk';
import { choicesOf, counted, wordingOf } from '@decisions/sdk/internal';
import type { Example } from '@decisions/sdk/quality';
import { say } from '../terminal/output';

/** The log's labelled calls of a decision, with the labels that its questions still take. Answers are never read. */
export async function readLoggedExamples(
  client: DecisionClient,
  { name, questions }: DecisionDefinition,
  period: { readonly since?: Date | undefined; readonly until?: Date | undefined },
): Promise<Example[]> {
  const current = new Map(
    Object.entries(questions).map(([id, question]) => [
      id,
      { choices: choicesOf(question), wording: wordingOf(question) },
    ]),
  );
  const examples: Example[] = [];
  const counts = { stateless: 0, outdated: 0, reworded: 0 };
  for await (const row of client.reviews.rows('labelled', { decisionName: name, ...period })) {
    const state = wholeState(row);
    if (state === undefined) {
      counts.stateless++;
      continue;
    }
    const given = Object.entries(row.labels ?? {});
    const valid = given.filter(([id, label]) => current.get(id)?.choices.includes(label));
    counts.outdated += given.length - valid.length;
    counts.reworded += valid.filter(([id]) => row.wording && row.wording[id] !== current.get(id)?.wording).length;
    if (valid.length > 0) examples.push({ state, labels: Object.fromEntries(valid) });
  }
  sayStateless(counts.stateless);
  if (counts.outdated > 0) say(`Left out ${counted(counts.outdated, 'label')} for questions or options that are gone.`);
  if (counts.reworded > 0)
    say(
      `${counted(counts.reworded, 'label was', 'labels were')} given under another wording. If it meant something else, add --since.`,
    );
  if (examples.length === 0)
    throw new Error(`There are no labelled calls of "${name}" to learn from. Label some with: decisions review`);
  return examples;
}

/** A row that was not queued has its state only with `logState: 'full'`, and as text. An erased row has none. */
export function wholeState({ sample, state }: LogRow): DecisionState | undefined {
  if (sample) return sample.images ? undefined : sample.state;
  if (state?.text === undefined || state.truncated || state.images) return undefined;
  try {
    const parsed: unknown = JSON.parse(state.text);
    return typeof parsed === 'object' && JSON.stringify(parsed) === state.text ? (parsed ?? state.text) : state.text;
  } catch {
    return state.text;
  }
}

export function sayStateless(count: number): void {
  if (count > 0) say(`Left out ${counted(count, 'call')} whose whole state or images were not kept.`);
}
