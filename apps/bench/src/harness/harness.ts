import { type ChildProcess, type ForkOptions, fork } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Certificate } from './certificate';
import type { Pair, Urls } from './providers';

export interface Child<Request, Reply, First = unknown> {
  readonly first: First;
  ask(request: Request): Promise<Reply>;
  stop(): void;
}

/** Starts one of the programs beside this one in `dist`, and waits for its first message. */
export async function startChild<Request, Reply, First = unknown>(
  name: string,
  settings: unknown,
  options?: ForkOptions,
): Promise<Child<Request, Reply, First>> {
  const child = fork(new URL(`${name}.js`, import.meta.url), [JSON.stringify(settings)], options);
  return {
    first: await nextMessage(child),
    ask(request) {
      child.send(request as object);
      return nextMessage(child);
    },
    stop: () => child.kill(),
  };
}

/** For a program whose first message is all that it has to say. */
export async function runChild<Result>(name: string, settings: unknown): Promise<Result> {
  const { first, stop } = await startChild<never, never, Result>(name, settings);
  stop();
  return first;
}

export function startProviders(pairs: readonly Pair[], tls?: Certificate): Promise<Child<'count', number[], Urls[]>> {
  return startChild('providers', [pairs, tls]);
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

/** Each of `measures` takes a turn in every round, so that a noisy moment hits them alike. Gives each one's median. */
export async function medians(
  measures: readonly ((round: number) => Promise<number>)[],
  rounds: number,
  warmUps = 0,
): Promise<number[]> {
  const samples: number[][] = measures.map(() => []);
  for (let round = 0; round < warmUps + rounds; round++)
    for (const [index, measure] of measures.entries()) samples[index]?.push(await measure(round));
  return samples.map((all) => median(all.slice(warmUps)));
}

export function median(values: readonly number[]): number {
  return percentile(values, 50);
}

/** By nearest rank. */
export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] as number;
}
