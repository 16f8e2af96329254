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
