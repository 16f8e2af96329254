import { expect, test } from 'vitest';
import { levelHypotheses, oddsHypotheses } from './hypotheses';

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
