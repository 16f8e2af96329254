import { parseRequest } from '@decisions/protocol';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const odds = { type: 'odds', instructions: 'Is it so?' } as const;

describe('parseRequest', () => {
  const parse = (state: unknown) => parseRequest({ state, questions: { q: odds } }).state;
  const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);
  const cycle: Record<string, unknown> = {};
  cycle.self = cycle;

  test('keeps what JSON.stringify keeps', () => {
    expect(parse({ at: new Date(0), gone: undefined, list: [undefined], cut: '😀'.slice(0, 1) })).toEqual({
      at: '1970-01-01T00:00:00.000Z',
      list: [null],
      cut: '\uFFFD',
    });
    fc.assert(
      fc.property(fc.array(fc.jsonValue()), (state) => JSON.stringify(parse(state)) === JSON.stringify(state)),
      { seed: 1 },
    );
    expect(parse(nested(60))).toEqual(nested(60));
  });

  test.each([
    [{ a: { b: new Map() } }, 'state.a.b is of type Map'],
    [{ a: [new Set([1])] }, 'state.a[0] is of type Set'],
    [{ a: 1n }, 'state.a is a BigInt'],
    [{ a: Number.NaN }, 'state.a is NaN'],
    [cycle, 'state.self is a circular reference'],
    [nested(61), 'more than 60 levels'],
    [7, 'state must be a string, an array or an object'],
    [undefined, 'state is missing'],
  ])('names what JSON cannot carry (%#)', (state, message) => {
    expect(() => parse(state)).toThrow(message);
  });
});
