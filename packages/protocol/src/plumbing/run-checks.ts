/** Runs a conformance suite, in any test runner or none. Returns the checks' names, or throws with all that failed. */
export async function runChecks(
  subject: string,
  checks: Readonly<Record<string, () => Promise<unknown>>>,
): Promise<string[]> {
  const failures: string[] = [];
  for (const [name, check] of Object.entries(checks)) {
    await check().catch((error: unknown) => failures.push(`- ${name}: ${Object(error).message ?? error}`));
  }
  const names = Object.keys(checks);
  if (failures.length === 0) return names;
  throw new Error(`${subject} failed ${failures.length} of ${names.length} checks.\n${failures.join('\n')}`);
}
