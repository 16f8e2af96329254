import { expect, test } from 'vitest';
import { keysOf } from './keys';

test.for([
  ['billing tech sales', '123'],
  ['0 1 2 3', '0123'],
  ['5 4 3 2 1', '54321'],
  ['P0 P1 P2', '012'],
  ['none 1 2', '312'],
  ['1 2 3 4 5 6 7 8 9 10', '1234567890'],
  ['-1 0 1', '203'],
  ['0 1 2 3 4 5 6 7 8 9 10', undefined],
])('a digit never gives a label other than the one it names: %s', ([labels, keys]) => {
  expect(keysOf(labels.split(' '))?.join('')).toBe(keys);
});
