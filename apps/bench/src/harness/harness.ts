import { type ChildProcess, fork } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ContenderName, Setup } from './contenders';
import type { Cost, Round } from './worker';

export type Entrant = readonly [name: ContenderName, setup: Setup];

export interface Worker {
  play(round: Round): Promise<Cost>;
  stop(): void;
}

export function nextMessage<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    const onExit = (): void => reject(new Error('A benchmark process ended early.'));
    child.once('exit', onExit).once('message', (message) => {
      child.off('exit', onExit);
      resolve(message as Message);
    });
  });
}

/** It goes when this process does. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'decisions-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function startWorker(entrant: Entrant): Worker {
  const child = fork(new URL('worker.js', import.meta.url), [JSON.stringify(entrant)], {
    execArgv: ['--expose-gc', '--max-old-space-size=8192'],
  });
  return {
    play(round) {
      child.send(round);
      return nextMessage(child);
    },
    stop: () => child.kill(),
  };
}

export async function once(entrant: Entrant, round: Round): Promise<Cost> {
  const worker = startWorker(entrant);
  return worker.play(round).finally(worker.stop);
}

/** Entrants take turns, so that a noisy moment hits them alike. Gives each one's median of `figure`, after warming up. */
export async function interleave(
  entrants: readonly Entrant[],
  round: Round,
  figure: keyof Cost,
  rounds = 9,
  warmUps = 10,
): Promise<number[]> {
  const workers = entrants.map(startWorker);
  const samples: number[][] = entrants.map(() => []);
  for (let turn = 0; turn < warmUps + rounds; turn++) {
    for (const [index, worker] of workers.entries()) samples[index]?.push((await worker.play(round))[figure]);
  }
  for (const worker of workers) worker.stop();
  return samples.map((all) => median(all.slice(warmUps)));
}

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

/** By nearest rank. */
export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] as number;
}
