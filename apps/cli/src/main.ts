import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { whole } from './flags/arguments';
import { failClosed } from './terminal/fail-closed';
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

if (commandName(process.argv.slice(2)) === 'gate') {
  // A hook waits for this command on every tool call, so the others are not loaded.
  await failClosed(async (guard) => {
    (await import('./commands/gate')).addGate(program, guard);
    await program.parseAsync();
  });
} else {
  (await import('./commands/all')).addAll(program);
  // A reader such as `head` may leave before the output ends.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  await program.parseAsync().catch(report);
}

/** The first argument that is neither a flag nor the value of one. */
function commandName(args: readonly string[]): string | undefined {
  const takesValue = (flag: string | undefined): boolean =>
    program.options.some(({ long, required }) => required && long === flag);
  return args.find((arg, at) => !arg.startsWith('-') && !takesValue(args[at - 1]));
}

function report(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const { code, message } = error as { code?: unknown; message: string };
    say(`error: ${message}${String(code).startsWith('decision_') ? ` (${code})` : ''}`);
    process.exitCode = code === 'decision_invalid' ? 2 : 1;
  }
}
