import { join } from 'node:path';
import { createDecisions, type DecisionClient } from '@decisions/sdk';
import { startSimulator } from '@decisions/sdk/testing';
import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { ROOT, type RunOptions, startNode, temporaryFolder } from '../../../tooling/kit/run-node';

export const KEY = 'key-that-stays-on-the-server';
export const PATIENT = { timeout: 30_000 } as const;

/** The built inbox. By default it has a new folder, the variables point at a simulator of its own, and the samples are asked. */
export async function startInbox({
  cwd = temporaryFolder(),
  env,
  samples = true,
}: RunOptions & { samples?: boolean } = {}) {
  const simulator = await startSimulator();
  onTestFinished(simulator.close);
  const server = startNode([join(ROOT, 'apps/example/dist/web.js'), '--port', '0'], {
    cwd,
    env: { TYPESAFE_BASE_URL: simulator.jev.baseUrl, TYPESAFE_API_KEY: KEY, ...env },
  });
  await expect.poll(server.output, PATIENT).toContain('The inbox is at');
  const url = server.output().match(/http:\S+\d/)?.[0] ?? '';
  const get = async (path: string): Promise<string> => (await fetch(url + path)).text();
  const post = async (path: string, fields: Record<string, string> = {}): Promise<string> =>
    (await fetch(url + path, { method: 'POST', headers: { origin: url }, body: new URLSearchParams(fields) })).text();
  const stop = (signal: NodeJS.Signals = 'SIGINT'): typeof server.finished => {
    server.child.kill(signal);
    return server.finished;
  };
  if (samples) await post('/samples');
  return { ...server, simulator, cwd, url, get, post, stop };
}

/** A client on the store that the example keeps in `cwd`. */
export function clientIn(cwd: string, file = 'decisions.db'): DecisionClient {
  const client = createDecisions({ store: `sqlite:${join(cwd, '.decisions', file)}` });
  onTestFinished(client.close);
  return client;
}

/** Waits for the text of a selector's first match. */
export function textOf(page: Page) {
  return (selector: string) => expect.poll(() => page.locator(selector).first().innerText(), PATIENT);
}
