// Prints the figures in docs/local-model.md. From the repository's root, after `npm run setup`:
//   DECISIONS_REFERENCE_DATA=FOLDER npx tsx packages/local/measure.ts [speed|accuracy] [MODEL]
import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { local } from '@decisions/local';
import { type ChoiceQuestion, levelLabels, type ProviderQuestion, type ProviderRequest } from '@decisions/protocol';
import { hasReferenceData, readReferenceLines, referencePath } from '../../tooling/kit/reference-data';

interface Row {
  readonly state: string;
  readonly question: ProviderQuestion;
  readonly label: string | boolean;
}

interface Scored {
  /** For a rating, whether the level nearest to the score is the label. */
  readonly isRight: boolean;
  readonly topProbability: number;
  readonly isTopRight: boolean;
}

const [part, model] = process.argv.slice(2);
const provider = local({ model });

async function score({ state, question, label }: Row): Promise<Scored> {
  const value = (await provider.decide({ state, questions: { question } })).answers.question?.value;
  if (value?.type === 'odds') {
    const isRight = value.odds >= 0.5 === label;
    return { isRight, topProbability: Math.max(value.odds, 1 - value.odds), isTopRight: isRight };
  }
  if (value?.type === 'choice') {
    const isRight = value.choice === label;
    return { isRight, topProbability: value.probabilities?.[value.choice] ?? 0, isTopRight: isRight };
  }
  if (value?.type !== 'score' || question.type !== 'score') throw new Error('A question was not answered.');
  const level = levelLabels(question).indexOf(String(label));
  const topProbability = Math.max(...(value.probabilities ?? []));
  const isTopRight = value.probabilities?.[level] === topProbability;
  return { isRight: Math.round(value.score) === level, topProbability, isTopRight };
}

/** How far the top probability is from how often it is right, averaged over ten equal bins. */
function calibrationError(scored: readonly Scored[]): number {
  const gapByBin = new Map<number, number>();
  for (const { topProbability, isTopRight } of scored) {
    const bin = Math.min(9, Math.floor(topProbability * 10));
    gapByBin.set(bin, (gapByBin.get(bin) ?? 0) + topProbability - Number(isTopRight));
  }
  return [...gapByBin.values()].reduce((total, gap) => total + Math.abs(gap), 0) / scored.length;
}

async function report(name: string, rows: readonly Row[]): Promise<void> {
  if (rows.some(({ question }) => !provider.abilities.questions.includes(question.type))) return;
  const scored: Scored[] = [];
  for (const row of rows) scored.push(await score(row));
  const right = scored.filter(({ isRight }) => isRight).length;
  const share = `${((100 * right) / rows.length).toFixed(1)}% (${right}/${rows.length})`;
  console.log(`${name}: ${share}, ECE ${calibrationError(scored).toFixed(3)}`);
}

function readEveryday(kind: 'odds' | 'score'): Row[] {
  const { sets }: { sets: { question: ProviderQuestion; states: Record<string, string[]> }[] } = JSON.parse(
    readFileSync(new URL('everyday-questions.json', import.meta.url), 'utf8'),
  );
  return sets
    .filter(({ question }) => question.type === kind)
    .flatMap(({ question, states }) =>
      Object.entries(states).flatMap(([label, texts]) =>
        texts.map((state) => ({ state, question, label: kind === 'odds' ? label === 'yes' : label })),
      ),
    );
}

function readIntents(): Row[] {
  const read = (file: string): string => readFileSync(referencePath(`labelled/${file}`), 'utf8');
  const question: ChoiceQuestion = JSON.parse(read('support-intents.question.json'));
  const lines = read('support-intents.csv').trim().split(/\r?\n/).slice(1);
  return lines.map((line) => {
    // Only the text, between the id and the last two columns, can hold commas and quotes.
    const cells = line.split(',');
    const state = cells.slice(1, -2).join(',').replace(/^"|"$/g, '').replaceAll('""', '"');
    return { state, question, label: cells.at(-2) ?? '' };
  });
}

async function reportAccuracy(): Promise<void> {
  await report('Everyday yes or no', readEveryday('odds'));
  await report('Everyday ratings', readEveryday('score'));
  if (!hasReferenceData) return;
  await report('Three options', readReferenceLines<Row>('labelled/three-way.jsonl'));
  await report('30 options', readIntents());
  await report('Yes or no', readReferenceLines<Row>('labelled/yes-no.jsonl'));
  await report('Sentiment', readReferenceLines<Row>('labelled/sentiment.jsonl'));
}

async function time(name: string, runs: number, work: () => Promise<unknown>): Promise<void> {
  const timesMs: number[] = [];
  const cpuBefore = process.cpuUsage();
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    timesMs.push(performance.now() - start);
  }
  delay.disable();
  const { user, system } = process.cpuUsage(cpuBefore);
  const medianMs = timesMs.sort((a, b) => a - b)[runs >> 1] as number;
  console.log(
    `${name}: median ${medianMs.toFixed(0)} ms, CPU ${((user + system) / 1000 / runs).toFixed(0)} ms, ` +
      `longest stall ${(delay.max / 1e6).toFixed(0)} ms, peak memory ${process.resourceUsage().maxRSS >> 10} MiB`,
  );
}

async function reportSpeed(): Promise<void> {
  const ticket = 'I was charged twice for my subscription this month. Please refund the second payment. ';
  const refund: ProviderQuestion = { type: 'odds', instructions: 'Is the customer asking for a refund?' };
  const criteria = {
    yes: 'They want their money back',
    no: 'They ask about prices, plans or invoices, or report a fault',
  };
  const team: ProviderQuestion = {
    type: 'choice',
    options: { billing: 'Charges, invoices, refunds', tech: 'Bugs, outages, login problems', sales: 'Upgrades' },
  };
  const mood: ProviderQuestion = {
    type: 'score',
    instructions: 'How frustrated is the customer?',
    levels: ['calm', 'annoyed', 'angry'],
  };
  const ask = (message: string, questions: ProviderRequest['questions']) => () =>
    provider.decide({ state: { message }, questions });
  await time('First yes or no, with opening', 1, ask(ticket, { refund }));
  await provider.load();
  await time('Choice', 11, ask(ticket, { team }));
  await time('Yes or no', 11, ask(ticket, { refund }));
  await time("The example's three questions", 11, ask(ticket, { refund: { ...refund, criteria }, team, mood }));
  await time('Yes or no, 500 characters', 3, ask(ticket.repeat(6), { refund }));
  await time('Yes or no, 500 tokens', 3, ask(ticket.repeat(31), { refund }));
}

console.log(`${provider.models[0]} on ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}`);
if (part !== 'accuracy') await reportSpeed();
if (part !== 'speed') await reportAccuracy();
