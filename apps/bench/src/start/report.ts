// What a process that starts for one answer costs, and what the SDK weighs.
import { fork, spawnSync } from 'node:child_process';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withCriteria } from '../harness/contenders';
import { median, nextMessage, scratchFolder } from '../harness/harness';
import { formatNumber, printHeader, printLine } from '../harness/markdown';
import type { Urls } from '../harness/providers';
import { questionsOf, stateOf } from '../harness/workload';

const ROUNDS = 31;
const STATE: string = JSON.stringify(stateOf('three', 0));

interface Took {
  readonly cpuMs: number;
  readonly wallMs: number;
}

export async function printStart(): Promise<void> {
  const providers = fork(new URL('providers.js', import.meta.url), [JSON.stringify([[{ workload: 'three' }], null])]);
  const [urls] = await nextMessage<[Urls]>(providers);
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS, for one, would add the same time to each and flatter the ratios.
  const env = { PATH: process.env.PATH, TYPESAFE_BASE_URL: urls.first, TYPESAFE_API_KEY: 'simulated' };
  const programs = Object.entries(writePrograms(scratchFolder(), urls.first));
  const rounds = Array.from({ length: ROUNDS }, () => programs.map(([, args]) => timeNode(args, env)));
  providers.kill();

  const figure = (index: number, unit: keyof Took): number => median(rounds.map((each) => (each[index] as Took)[unit]));
  printHeader(['A whole process'], ['CPU ms', 'Wall ms', "CPU ÷ TypeSafe's"]);
  for (const [index, [name]] of programs.entries()) {
    const [cpuMs, wallMs] = [figure(index, 'cpuMs'), figure(index, 'wallMs')];
    printLine([name, formatNumber(cpuMs), formatNumber(wallMs), formatNumber(cpuMs / figure(0, 'cpuMs'), 2)]);
  }
}

/** The SDK has no dependencies, so its `dist` is all that it installs. */
export function printSize(): void {
  const dist = dirname(fileURLToPath(import.meta.resolve('@decisions/sdk')));
  const files = readdirSync(dist, { recursive: true, encoding: 'utf8' }).map((name) => statSync(join(dist, name)));
  const bytes = files.reduce((total, file) => total + (file.isFile() ? file.size : 0), 0);
  console.log(`\nThe SDK installs ${formatNumber(bytes / 1e6, 1)} MB.`);
}

/** The arguments of Node for each program, with TypeSafe's first. */
function writePrograms(folder: string, jevUrl: string): Record<string, string[]> {
  const write = (name: string, text: string): string => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const questions = questionsOf('three');
  const theirs = `import { TypeSafeClient } from '${import.meta.resolve('@typesafe-ai/sdk')}';
    await new TypeSafeClient({ baseURL: '${jevUrl}' }).systemOne({ state: ${STATE}, questions: ${JSON.stringify(withCriteria('three', 'noul'))} });`;
  const ours = `import { Decisions } from '${import.meta.resolve('@decisions/sdk')}';
    await Decisions.ask({ state: ${STATE}, questions: ${JSON.stringify(questions)} });`;
  // Wide enough that the simulated answer is allowed, since any other verdict exits as a fault does.
  const cutOffs = { q0: { allowBelow: 0.99, denyAbove: 0.999 }, q2: { allowBelow: 1.99, denyAbove: 1.999 } };
  const decision = write('gate.json', JSON.stringify({ name: 'gate', questions, cutOffs, minConfidence: 0 }));
  const gate = [fileURLToPath(import.meta.resolve('@decisions/cli/bin.js')), 'gate', decision, '--store'];
  return {
    '`@typesafe-ai/sdk`': [write('theirs.mjs', theirs)],
    'The SDK': [write('ours.mjs', ours)],
    '`decisions gate`, memory store': [...gate, 'memory'],
    '`decisions gate`, SQLite': [...gate, `sqlite:${join(folder, 'store.db')}`],
    'Node alone': [write('empty.mjs', '')],
  };
}

/** Bash does the timing, since it sees every thread of the process until its very end. */
function timeNode(args: readonly string[], env: NodeJS.ProcessEnv): Took {
  const script = 'TIMEFORMAT="%3U %3S %3R"; time "$@"';
  const options = { env, input: STATE, encoding: 'utf8' } as const;
  const { status, stderr } = spawnSync('bash', ['--norc', '-c', script, 'bash', process.execPath, ...args], options);
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed: ${stderr}`);
  const [user = 0, system = 0, wall = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { cpuMs: 1000 * (user + system), wallMs: 1000 * wall };
}
