// How `decisions gate` ends. Hooks commonly block a tool on exit code 2 alone, so a crash must not give Node's usual 1.
import { writeSync } from 'node:fs';
import type { DecisionResult } from '@decisions/sdk';
import { CommanderError } from 'commander';
import { jsonLine, say } from './output';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGALRM', 'SIGUSR2', 'SIGBREAK'] as const;

export interface Guard {
  /** Keeps the gate's result, which is printed when the work has ended. */
  keep(result: DecisionResult): void;
  /** Ends the process with code 2, without waiting for the work. */
  fail(error: unknown): void;
}

/** Prints one result and ends the process: with 0 if the gate allowed and nothing went wrong, and else with 2. */
export async function failClosed(work: (guard: Guard) => Promise<void>): Promise<void> {
  let result: DecisionResult | undefined;
  let hasFault = false;
  let isEnding = false;
  let isAllowed = false;

  const lineFor = (fault: unknown): string => {
    const { code, message = String(fault), decisionId: failedId } = Object(fault);
    const error = fault === undefined ? undefined : { code: /^decision_/.test(code) ? code : undefined, message };
    // Commander has printed its own message.
    if (error && !(fault instanceof CommanderError)) say(`error: ${message}`);
    const { gate, answers, decisionId = failedId } = result ?? {};
    const { verdict = 'ask', because = [] } = gate ?? {};
    if (because.length > 0) say(`${verdict}: ${because.join(', ')}`);
    // A fault takes back an `allow`, and never softens a `deny`.
    return `${jsonLine({ verdict: error && verdict === 'allow' ? 'ask' : verdict, because, answers, decisionId, error })}\n`;
  };
  const end = (fault?: unknown): void => {
    isEnding = true;
    // Exiting here also ends any timer or socket that a config left open.
    process.stdout.write(lineFor(fault), (unwritten) => {
      isAllowed = result?.gate?.verdict === 'allow' && !hasFault && !unwritten;
      process.exit();
    });
  };
  const fail = (error: unknown): void => {
    hasFault = true;
    if (isEnding) process.exit();
    end(error ?? 'The command failed.');
  };

  // This has the last word, even over a `process.exit(0)` in a config.
  process.on('exit', () => {
    process.exitCode = isAllowed ? 0 : 2;
    try {
      if (!isEnding) writeSync(1, lineFor('The process ended before the command was done.'));
    } catch {
      // Nobody is reading.
    }
  });
  process.on('uncaughtException', fail).on('unhandledRejection', fail);
  process.stdout.on('error', fail);
  for (const name of SIGNALS) process.on(name, () => fail(`Stopped by ${name}.`));

  try {
    await work({
      keep(given: DecisionResult): void {
        result = given;
      },
      fail,
    });
    if (!isEnding) end();
  } catch (error) {
    // Help and the version are no verdict, and have been printed in its place.
    if (error instanceof CommanderError && error.exitCode === 0) isEnding = true;
    else fail(error);
  }
}
