import { expect, test } from 'vitest';
import { levelHypotheses, oddsHypotheses } from './hypotheses';
import { readableText } from './readable-text';

test('a question becomes a statement, and is paired with each answer', () => {
  expect(
    oddsHypotheses({ type: 'odds', instructions: 'Has the parcel arrived?', criteria: { no: 'It is late' } }),
  ).toEqual({
    yes: ['the parcel arrived.', 'Has the parcel arrived? Yes.'],
    no: ['Has the parcel arrived? No.'],
    yesCriterion: [],
    noCriterion: ['It is late.'],
  });
});

test('a level is worded as a reply and alone, by its description if it has one', () => {
  const levels = ['very_calm', { label: 'angry', description: 'They shout' }];
  expect(levelHypotheses({ type: 'score', instructions: 'Mood?', levels })).toEqual([
    ['Mood? Very calm.', 'This is very calm.'],
    ['Mood? Angry: They shout.', 'They shout.'],
  ]);
});

test.each([
  ['How urgent is it?', ['low', 'medium', 'high'], ['not urgent', 'somewhat urgent', 'extremely urgent']],
  ['How good?', ['1', '2'], ['not good', 'extremely good']],
  ['How many are there?', ['1', '2'], ['1', '2']],
  ['How does it feel?', ['low', 'high'], ['low', 'high']],
  ['How urgent is it?', ['low', 'pressing'], ['low', 'pressing']],
  ['How urgent is it?', ['low'], ['low']],
])('"%s" reads %j as %j', (instructions, levels, names) => {
  const alone = levelHypotheses({ type: 'score', instructions, levels }).map((wordings) => wordings.at(-1));
  expect(alone).toEqual(names.map((name) => `This is ${name}.`));
});

test('bare levels are named by their meaning, in whatever order they are listed', () => {
  const levels = levelHypotheses({
    type: 'score',
    instructions: 'How urgent is it?',
    levels: ['high', 'medium', 'low'],
  });
  expect(levels.map((wordings) => wordings.at(-1))).toEqual([
    'This is extremely urgent.',
    'This is somewhat urgent.',
    'This is not urgent.',
  ]);
});

test('a rule after a yes-or-no question is not part of its claim', () => {
  const ask = (instructions) => oddsHypotheses({ type: 'odds', instructions });
  expect(ask('Is it a refund? Answer no if it is about the policy.')).toEqual(ask('Is it a refund?'));
  expect(ask('Is it late? Is it broken?').no).toEqual(['Is it late? Is it broken? No.']);
});

test('a field that is null or empty can be given a word', () => {
  const state = { refundedAt: null, errors: [], note: '', inner: { tags: {} }, count: 0 };
  expect(readableText(state, 'none')).toBe('refunded At: none\nerrors: none\nnote: none\ninner: tags: none\ncount: 0');
});
