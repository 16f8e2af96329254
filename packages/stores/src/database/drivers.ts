import { DecisionError } from '@decisions/protocol';

/**
 * The name is not a literal at the `import`, so that a bundler does not demand a driver that is never used. No bundle
 * carries a driver that is loaded this way, and `inBundle` says what to do about that.
 */
export async function importInstalled<Driver>(name: string, inBundle: string): Promise<Driver> {
  try {
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)).default;
  } catch (cause) {
    throw driverFailure(name, cause, inBundle);
  }
}

/** Advises an install only if the driver itself is missing. Any other failure is quoted. */
export function driverFailure(name: string, cause: unknown, inBundle: string): DecisionError {
  const [packageName] = name.split('/');
  const [problem = ''] = String((cause as Error | undefined)?.message ?? cause).split('\n');
  // Runtimes and bundlers differ in their codes for a missing package, and all quote its name.
  const isMissing = new RegExp(`['"]${packageName}['"]`).test(problem);
  const message = isMissing
    ? `The store could not load its driver. Install it with: npm install ${packageName} (${inBundle})`
    : `The store could not load its driver, ${packageName}: ${problem} (${inBundle})`;
  return new DecisionError('decision_disabled', message, { cause });
}
