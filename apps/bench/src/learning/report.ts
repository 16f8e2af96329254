// What it costs to learn a choice, and to ask it afterwards: the table in docs/local-model.md. The texts are synthetic.
import type { DecisionQuestion } from '@decisions/sdk';
import type { LocalProvider } from '@decisions/sdk/local';
import { medians } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import { timeMs, timeWithStalls } from '../harness/timing';

const THINGS = ['order', 'card', 'alarm', 'playlist', 'meeting', 'flight', 'password', 'subscription'];
const VERBS = ['cancel', 'change', 'find', 'create', 'share', 'repeat', 'explain', 'report'];
const OPENINGS = ['Please', 'Can you', 'I need to', 'How do I', 'Help me', 'I would like to', 'Is there a way to'];
const DETAILS = ['from yesterday', 'for my sister', 'on the app', 'before noon', 'that I saved', 'at work', 'again'];
/** These labels are drawn at random, since clean ones would be fitted in unusually few steps. */
const NOISE_EVERY = 12;

const intents = THINGS.flatMap((thing) => VERBS.map((verb) => ({ thing, verb })));
// The names leave out the verb, so that there is something to learn.
const names = intents.map(({ thing }, index) => `${thing}_${index % VERBS.length}`);
const intent: DecisionQuestion = {
  type: 'choice',
  instructions: 'What is wanted?',
  options: Object.fromEntries(names.map((name) => [name, null])),
};

function exampleAt(index: number): { state: string; labels: { intent: string } } {
  const { thing, verb } = intents[index % intents.length] as (typeof intents)[number];
  const round = Math.floor(index / intents.length);
  const state = `${OPENINGS[index % 7]} ${verb} the ${thing} ${DETAILS[Math.floor(index / 7) % 7]}, number ${round}`;
  const label = (index + round) % NOISE_EVERY === 0 ? index * 37 + round : index;
  return { state, labels: { intent: names[label % names.length] as string } };
}

export async function printLearning(): Promise<void> {
  // The SDK's own build, since this bundle lacks the model's thread.
  const { learn, local }: typeof import('@decisions/sdk/local') = await import(
    import.meta.resolve('@decisions/sdk/local')
  );
  const unlearned = local();
  await unlearned.load({ kinds: ['choice'] });
  printHeader(['Labels, for 64 options'], ['Seconds to learn', 'Longest stall ms', 'A choice, times the unlearned']);
  for (const length of [1300, 13_000]) {
    const examples = Array.from({ length }, (_, index) => exampleAt(index));
    const { result, elapsedMs, longestStallMs } = await timeWithStalls(() =>
      learn({ questions: { intent } }, examples),
    );
    if (result.learned.questions.length === 0) throw new Error('Nothing was learned, so the last fit was not timed.');
    const [before = 0, after = 0] = await medians(
      [unlearned, local({ learned: [result.learned] })].map(choiceTimer),
      300,
    );
    const ratio = formatNumber(after / before, 2);
    printLine([formatNumber(length), formatNumber(elapsedMs / 1000), formatNumber(longestStallMs), ratio]);
  }
}

function choiceTimer(provider: LocalProvider): (round: number) => Promise<number> {
  return (round) =>
    timeMs(() => provider.decide({ state: `${exampleAt(round).state}, thanks`, questions: { intent } }));
}
