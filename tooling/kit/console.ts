// The built console over a real store, with traffic whose answers a test dictates.

import {
  createDecisions,
  type DecisionClient,
  type DecisionDefinition,
  type DecisionProvider,
  Decisions,
} from '@decisions/sdk';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, type TestContext, vi } from 'vitest';
import { cliIn } from './cli';
import { emptyDatabase, type SQL_KINDS } from './databases';

export const triage: DecisionDefinition = {
  name: 'triage',
  questions: { team: Decisions.choice('Which team?', { billing: 'Charges', tech: 'Faults', sales: 'Quotes' }) },
  review: { auditRate: 1 },
};

/** It picks the first option that the state names, or for a question with "last" in it the last. It fails on "fail". */
const namer: DecisionProvider = {
  id: 'namer',
  models: ['namer-1'],
  source: 'https://namer.example',
  price: { actions: 1 },
  abilities: { questions: ['odds', 'choice'] },
  async decide({ state, questions }) {
    const text = JSON.stringify(state);
    if (text.includes('fail')) throw new Error('Down.');
    const answers = Object.entries(questions).map(([id, question]) => {
      if (question.type !== 'choice') return [id, { value: { type: 'odds', odds: 0.9 } }];
      const options = Object.keys(question.options);
      const mentioned = options.filter((option) => text.includes(option));
      const choice = mentioned.at(String(question.instructions).includes('last') ? -1 : 0) ?? options[0];
      const top = text.includes('maybe') ? 0.55 : 0.95;
      const shares = options.map((option) => [option, option === choice ? top : (1 - top) / (options.length - 1)]);
      return [
        id,
        { value: { type: 'choice', choice, probabilities: Object.fromEntries(shares) }, providerConfidence: top },
      ];
    });
    return { model: 'namer-1', answers: Object.fromEntries(answers) };
  },
};

interface Desk {
  readonly client: DecisionClient;
  readonly cli: ReturnType<typeof cliIn>;
  /** Pushes and publishes. */
  deploy(definition: DecisionDefinition): Promise<void>;
  /** Makes a call for each state, in order, and gives their ids once the rows are written. */
  send(name: string, ...states: (string | object)[]): Promise<string[]>;
  startConsole(flags?: string): Promise<{ url: string; stop(): Promise<number | null> }>;
}

export async function desk(context: TestContext, kind: (typeof SQL_KINDS)[number] = 'sqlite'): Promise<Desk> {
  const { address } = await emptyDatabase(kind, context);
  const client = createDecisions({ providers: [namer], store: address, onError() {} });
  onTestFinished(() => client.close());
  const cli = cliIn({}, { DECISIONS_STORE: address });
  return {
    client,
    cli,
    async deploy(definition) {
      const { name, version } = await client.definitions.push(definition);
      await client.definitions.publish(name, version);
    },
    async send(name, ...states) {
      const ids: string[] = [];
      for (const state of states) ids.push((await client.run(name, state)).decisionId);
      // Reading the log writes what is pending.
      await client.logs.list({ limit: 1 });
      return ids;
    },
    async startConsole(flags = '--port 0') {
      const { child, output, finished } = cli.start(`console ${flags}`);
      await vi.waitFor(() => expect(output()).toContain('\n'), { timeout: 30_000 });
      const stop = async (): Promise<number | null> => {
        child.kill('SIGINT');
        return (await finished).code;
      };
      return { url: output().trim(), stop };
    },
  };
}

/** Presses a key that sends a form, and waits until the next page takes keys. */
export async function press(page: Page, key: string): Promise<void> {
  await Promise.all([page.waitForEvent('load'), page.keyboard.press(key)]);
}

export async function follow(page: Page, role: 'link' | 'button', name: string | RegExp): Promise<void> {
  await Promise.all([page.waitForEvent('load'), page.getByRole(role, { name }).first().click()]);
}

export function mainText(page: Page): Promise<string> {
  return page.innerText('main');
}
