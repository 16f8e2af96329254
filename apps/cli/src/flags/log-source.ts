import type { Command, Option } from 'commander';
import { moment } from './arguments';

export interface LogSourceFlags {
  readonly fromLog?: boolean;
  readonly since?: Date;
  readonly until?: Date;
}

/** For a command whose labels come either from its second argument, a file, or from the log. */
export function withLogSource(command: Command, fromLog: Option): Command {
  return command
    .addOption(fromLog)
    .option('--since <when>', 'with --from-log: an age such as 30d, or a date', moment)
    .option('--until <when>', 'the same, exclusive', moment)
    .hook('preAction', () => {
      const { fromLog, since, until } = command.opts<LogSourceFlags>();
      const hasInput = command.args[1] !== undefined;
      if (fromLog && hasInput) command.error('error: --from-log takes no input file');
      if (!fromLog && !hasInput) command.error("error: missing required argument 'input', or --from-log");
      if (!fromLog && (since || until)) command.error('error: --since and --until need --from-log');
    });
}
