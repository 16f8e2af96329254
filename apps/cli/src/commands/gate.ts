import { DecisionError, type DecisionState } from '@decisions/sdk';
import type { Command } from 'commander';
import { InputError } from '../files/input-error';
import { readStandardInput } from '../files/read-text';
import { type RoutingFlags, toSettings, withDeadlineFlag, withRoutingFlags } from '../flags/routing-flags';
import { loadDecision } from '../session/load-decision';
import { namesLocal, type Session, withSession } from '../session/session';
import type { Guard } from '../terminal/fail-closed';

/** What the command gets beyond `--deadline`, to read its input and to open and close the store. */
const GRACE_MS = 2000;

interface GateFlags extends RoutingFlags {
  readonly subject?: string;
}

/** Without a guard, the command is only listed, for the help. */
export function addGate(program: Command, guard?: Guard): void {
  const gate = program
    .command('gate')
    .description('judge one JSON state from standard input; exit 0 for allow, and 2 for anything else')
    .argument('<decision>', 'a JSON file, a stored name, or name@version; it must have cutOffs')
    .option('--subject <id>', 'the person that the call is about, for the log');

  withDeadlineFlag(withRoutingFlags(gate)).action(async (reference: string, flags: GateFlags, command: Command) => {
    if (!guard) return command.error('error: put gate before the flags.');
    if (flags.deadline !== undefined) {
      const message = `The command was not done ${GRACE_MS} ms after its deadline. Check its input, config and store.`;
      setTimeout(() => guard.fail(new DecisionError('decision_timeout', message)), flags.deadline + GRACE_MS);
    }
    const state = await readState();
    const options = toSettings(flags);

    /** False if it needs the local model, and the session has none. */
    const judge = async (session: Session): Promise<boolean> => {
      const { definition, handle, namedVersion } = await loadDecision(session.client, reference);
      if (!definition.cutOffs) throw new InputError(`${reference} is not a gate. Give it cutOffs for its questions.`);
      const settings = { ...definition, ...options };
      if (namesLocal(settings) && !session.providers.some(({ id }) => id === 'local')) return false;
      await session.prepare(settings);
      // With `gate`, the call fails if a version without cut-offs has been published since the check above.
      const call = { ...options, subject: flags.subject, version: namedVersion, gate: {} };
      guard.keep(await session.clientFor(settings).run(handle, state, call));
      return true;
    };
    // That a stored decision names the local model is known only once a client has read it.
    if (!(await withSession(command, judge, { withLocal: namesLocal(options) }))) await withSession(command, judge);
  });
}

async function readState(): Promise<DecisionState> {
  const text = await readStandardInput();
  try {
    const state = JSON.parse(text);
    if (typeof state === 'string' ? state.trim() !== '' : Object.keys(state).length > 0) return state;
  } catch {
    // The parser's message would quote the state.
  }
  throw new InputError('Standard input must be one JSON object, array or string that is not empty.');
}
