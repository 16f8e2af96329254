import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addBatch } from './commands/batch';
import { addCalibrate } from './commands/calibrate';
import { addConsole } from './commands/console';
import { addCredits } from './commands/credits';
import { addDefinitions } from './commands/definitions';
import { addDoctor } from './commands/doctor';
import { addEval } from './commands/eval';
import { addLabels } from './commands/labels';
import { addLogs } from './commands/logs';
import { addQuality } from './commands/quality';
import { addReview } from './commands/review';
import { addRun } from './commands/run';
import { addSimulate } from './commands/simulate';
import { addUsage } from './commands/usage';
import { whole } from './flags/arguments';
import { say } from './terminal/output';
import { printable } from './terminal/printable';

const program: Command = new Command('decisions')
  .description('Ask decision models typed questions, and look after credits, logs and named decisions.')
  .version(manifest.version)
  .option('--config <file.mjs>', "a module whose default export is a client's options, such as its providers")
  .option(
    '--store <address>',
    'sqlite:PATH, postgres://… or memory (default: DECISIONS_STORE, else .decisions/decisions.db)',
  )
  .option('--org <name>', 'who pays (default: DECISIONS_ORG, else "default")')
  .option('--agent <name>', 'whose log, cache and named decisions (default: DECISIONS_AGENT, else "default")')
  .option('--max-options <count>', 'the most options that a choice may have (default: 64)', whole(2))
  .option('--json', 'print JSON')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(printable).join('\n')) })
  .exitOverride();

for (const add of [
  addRun,
  addBatch,
  addEval,
  addCalibrate,
  addReview,
  addLabels,
  addQuality,
  addConsole,
  addLogs,
  addUsage,
  addCredits,
  addDefinitions,
  addSimulate,
  addDoctor,
])
  add(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const { code, message } = error as { code?: unknown; message: string };
    say(`error: ${message}${String(code).startsWith('decision_') ? ` (${code})` : ''}`);
    process.exitCode = code === 'decision_invalid' ? 2 : 1;
  }
}
