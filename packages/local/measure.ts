// Prints the figures in docs/local-model.md. From the repository's root:
//   DECISIONS_REFERENCE_DATA=FOLDER npx tsx packages/local/measure.ts [MODEL]
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { local } from '@decisions/local';
import {
  type ChoiceQuestion,
  contentText,
  type DecisionQuestion,
  type DecisionValue,
  levelLabels,
  type OddsQuestion,
  type ScoreQuestion,
} from '@decisions/protocol';
import { readReferenceLines, referencePath } from '../../tooling/reference-data';

interface Row<Question, Label = string> {
  readonly state: string;
  readonly question: Question;
  readonly label: Label;
}

const provider = local({ model: process.argv[2] });

async function ask(state: string, question: DecisionQuestion): Promise<DecisionValue | undefined> {
  return (await provider.decide({ state, questions: { question } })).answers.question?.value;
}

async function choose({ state, question }: Row<ChoiceQuestion>): Promise<string | undefined> {
  const value = await ask(state, question);
  return value?.type === 'choice' ? value.choice : undefined;
}

async function judge({ state, question }: Row<OddsQuestion, boolean>): Promise<boolean | undefined> {
  const value = await ask(state, question);
  return value?.type === 'odds' ? value.odds >= 0.5 : undefined;
}

/** The provider takes no score questions, so this puts the levels to it as options, to show why. */
async function nearestLevel({ state, question, label }: Row<ScoreQuestion>): Promise<string | undefined> {
  const levels = levelLabels(question);
  const texts = levels.map((level) => `${contentText(question.instructions)} ${level}`);
  const options = Object.fromEntries(texts.map((text) => [text, null]));
  return levels[texts.indexOf((await choose({ state, label, question: { type: 'choice', options } })) ?? '')];
}

function readIntents(): Row<ChoiceQuestion>[] {
  const read = (file: string): string => readFileSync(referencePath(`labelled/${file}`), 'utf8');
  const question: ChoiceQuestion = JSON.parse(read('support-intents.question.json'));
  const lines = read('support-intents.csv').trim().split(/\r?\n/).slice(1);
  return lines
    .filter((_, index) => index % 3 === 0)
    .map((line) => {
      // Only the text, between the id and the last two columns, can hold commas and quotes.
      const cells = line.split(',');
      const state = cells.slice(1, -2).join(',').replace(/^"|"$/g, '').replaceAll('""', '"');
      return { state, question, label: cells.at(-2) ?? '' };
    });
}

/** Rows alternate between the halves. Methods and constants were chosen on the first. */
async function report<R extends { readonly label: unknown }>(
  name: string,
  rows: readonly R[],
  predict: (row: R) => Promise<unknown>,
): Promise<void> {
  const right: boolean[] = [];
  for (const row of rows) right.push((await predict(row)) === row.label);
  const half = (parity: number): string => share(right.filter((_, index) => index % 2 === parity));
  console.log(`${name}: first half ${half(0)}, second half ${half(1)}, all ${share(right)}`);
}

function share(right: readonly boolean[]): string {
  const count = right.filter(Boolean).length;
  return `${((100 * count) / right.length).toFixed(1)}% (${count}/${right.length})`;
}

async function medianCallMs(): Promise<number> {
  const state = { message: 'I was charged twice for my subscription this month. Please send the second payment back.' };
  const questions: Record<string, DecisionQuestion> = {
    refund: { type: 'odds', instructions: 'Is the customer asking for a refund?' },
    team: { type: 'choice', options: { billing: 'Charges, refunds', tech: 'Bugs, outages', sales: 'Upgrades' } },
    product: { type: 'choice', options: { subscription: null, hardware: null, consulting: null } },
  };
  const timesMs: number[] = [];
  for (let run = 0; run < 21; run++) {
    const start = performance.now();
    await provider.decide({ state, questions });
    timesMs.push(performance.now() - start);
  }
  return timesMs.sort((a, b) => a - b)[10] as number;
}

const sentiment = readReferenceLines<Row<ScoreQuestion>>('labelled/sentiment.jsonl');
await provider.load();
console.log(`${provider.models[0]} on ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
await report('Three options', readReferenceLines<Row<ChoiceQuestion>>('labelled/three-way.jsonl'), choose);
await report('Yes or no', readReferenceLines<Row<OddsQuestion, boolean>>('labelled/yes-no.jsonl'), judge);
await report('Sentiment, nearest level', sentiment, nearestLevel);
await report('Sentiment, always positive', sentiment, async () => 'positive');
await report('30 options', readIntents(), choose);
console.log(`Three questions: median ${(await medianCallMs()).toFixed(0)} ms`);
