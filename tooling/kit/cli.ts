import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, type RunOptions, startNode, temporaryFolder } from './run-node';

/** The built command, in an empty folder that holds `files`. */
export function cliIn(files: Readonly<Record<string, string | Buffer | object>>, env: RunOptions['env'] = {}) {
  const cwd = temporaryFolder();
  const write = (name: string, content: string | Buffer | object): void =>
    writeFileSync(
      join(cwd, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  for (const [name, content] of Object.entries(files)) write(name, content);
  const start = (args: string | string[], input?: string): ReturnType<typeof startNode> =>
    startNode([join(ROOT, 'apps/cli/bin.js'), ...(typeof args === 'string' ? args.split(' ') : args)], {
      cwd,
      env,
      input,
    });
  const run = (args: string | string[], input?: string): ReturnType<typeof startNode>['finished'] =>
    start(args, input).finished;
  const json = async (args: string, input?: string): Promise<unknown> => {
    const { code, stdout, stderr } = await run(`${args} --json`, input);
    if (code !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  return { cwd, write, start, run, json };
}
