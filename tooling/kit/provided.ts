import type { TestContext } from 'vitest';

/** The value of a variable that names a server or a program. Without it the test skips, or under `.ci/run` fails. */
export function provided(variable: `DECISIONS_TEST_${string}`, context: TestContext): string {
  const value = process.env[variable];
  if (value) return value;
  if (process.env.DECISIONS_TEST_SKIP_NOTHING) throw new Error(`${variable} is not set, and this test may not skip.`);
  return context.skip(`${variable} is not set`);
}
