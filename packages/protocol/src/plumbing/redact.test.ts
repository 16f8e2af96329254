import { expect, test, vi } from 'vitest';
import { redact } from './redact';

test('a long error does not search a large state once for each of its characters', () => {
  const state = `${'The kettle arrived cracked. '.repeat(4000)}Ring me on extension 4471 tonight.`;
  const numbers = Array.from({ length: 40 }, (_, index) => 1000 + index).join(' ');
  const includes = vi.spyOn(String.prototype, 'includes');
  const shown = redact(`Failed near:me on extension; ${numbers} (4471)`, [state]);
  const searches = includes.mock.contexts.filter((text) => text.length >= state.length).length;
  includes.mockRestore();
  expect(shown).toBe(`Failed near:[redacted]; ${numbers} ([redacted])`);
  expect(searches).toBeLessThanOrEqual(20);
});

test.for([' ', '  ', '\n', ' \t', '\t ', '\u00a0', '\u202e', '\u0085'])('an echo is seen across the gap %j', (gap) => {
  expect(redact('Bad: Ann Lee.', [{ people: [{ name: `Ann${gap}Lee` }] }])).toBe('Bad: [redacted].');
});

test.each([
  ['Bad input \\u79d8\\u5bc6\\u306e\\u8a71', 'Bad input [redacted]'],
  [`Bad input ${encodeURIComponent('秘密の話')}`, 'Bad input [redacted]'],
  ['GET /judge?api_key=abcd1234&x=y failed', 'GET /judge?api_key=[redacted]&x=y failed'],
  ['No route to postgres://me:pass@db/main', 'No route to postgres://[redacted]@db/main'],
])('redact sees through %s', (text, shown) => {
  expect(redact(text, [{ note: '秘密の話' }])).toBe(shown);
});

test('redact hides echoes and control characters, and keeps the rest', () => {
  const text = 'Key hunter2 is bad\n\u001b[2J for "my card is 4111 1111 1111"';
  expect(redact(text, ['hunter2', { note: 'my card is 4111 1111 1111' }])).toBe(
    'Key [redacted] is bad [2J for [redacted]',
  );
});
