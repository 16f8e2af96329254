import { expect, test } from 'vitest';
import { namedPart } from './named-part';

const [subject, body, meta] = ['Refund', 'It crashes', { tags: ['new', 'paid'], id: 7 }];
const state = { subject, body, meta };

test.each([
  ['Which team for `body`?', { body }],
  ['Which team for `state.body`?', { 'state.body': body }],
  ['Ignoring `subject`, which team?', { body, meta }],
  ['Which team? Do not use the `subject` or `meta`.', { body }],
  ['Which team for `body`, not `subject`?', { body }],
  ['Which team for `body`? Ignore `subject`.', { body }],
  ['Which team (disregard `meta.id`, `meta.tags[0]` and `subject`)?', { body, meta: { tags: ['paid'] } }],
  ['Which team for `meta`? Ignore `meta.tags`.', { meta: { id: 7 } }],
  ['Ignoring `subject`, `body` is for which team?', { body }],
  ['Does the reply ignore `subject`?', state],
  ['Is anything other than `subject` rude?', state],
  ['Which team? Do not ignore `subject`.', state],
  ['Ignore `subject`, `body` and `meta`.', state],
])('what is read for: %s', (instructions, part) => {
  expect(namedPart(state, { type: 'odds', instructions })).toEqual(part);
});
