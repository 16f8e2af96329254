import { DecisionError } from '@decisions/protocol';
import { expect, test, vi } from 'vitest';

test('DecisionError is recognised across copies of the package', async () => {
  vi.resetModules();
  const copy = await import('@decisions/protocol');
  const error = new copy.DecisionError('decision_timeout', 'Late.', { provider: 'jev' });
  expect(copy.DecisionError).not.toBe(DecisionError);
  expect(error).toBeInstanceOf(DecisionError);
  expect(error).toMatchObject({ name: 'DecisionError', status: 504, provider: 'jev' });
  expect(new Error('other')).not.toBeInstanceOf(DecisionError);
});
