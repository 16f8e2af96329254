// A stored decision with traffic whose answers and labels a test dictates.

import { wordingOf } from '@decisions/router/internal';
import {
  type Calibration,
  createDecisions,
  type DecisionClient,
  type DecisionDefinition,
  type DecisionProvider,
  type DecisionQuestion,
  Decisions,
} from '@decisions/sdk';
import { onTestFinished, vi } from 'vitest';
import { seededRandom } from './fake-clock';

const refund: DecisionQuestion = Decisions.odds('Refund?');
export const refunds: DecisionDefinition = { name: 'refunds', questions: { refund }, review: { auditRate: 1 } };

export function calibrated(fields: Partial<Calibration> = {}): DecisionDefinition {
  const entry = { question: 'refund', wording: wordingOf(refund), provider: 'echo', model: 'echo-1' };
  return { ...refunds, calibration: [{ ...entry, threshold: 0.8, maxError: 0.05, labels: 500, ...fields }] };
}

type Echo = DecisionProvider & { asked: number; reports: string | undefined };

/**
 * Its odds are the number that the state starts with, or for a reworded question the one that it ends with.
 * In place of a number, `refuse` and `fail` do that.
 */
export function echo(source = 'https://echo.example'): Echo {
  const provider: Echo = {
    id: 'echo',
    models: ['echo-1', '*'],
    source,
    price: { actions: 1 },
    abilities: { questions: ['odds'] },
    asked: 0,
    reports: 'echo-1',
    async decide({ state, questions }) {
      provider.asked++;
      const words = String(typeof state === 'string' ? state : Object.values(state as object)[0]).split(' ');
      const word = words.at(JSON.stringify(questions).includes('Refund?') ? 0 : -1);
      if (word === 'fail') throw new Error('Down.');
      const value =
        word === 'refuse' ? ({ type: 'refused' } as const) : ({ type: 'odds', odds: Number(word) } as const);
      return { model: provider.reports, answers: { refund: { value } } };
    },
  };
  return provider;
}

interface SendOptions {
  readonly client?: DecisionClient;
  readonly decision?: DecisionDefinition;
  /** Stops the clock there until the test ends. */
  readonly at?: string;
  readonly [option: string]: unknown;
}

interface Deployed {
  readonly client: DecisionClient;
  readonly provider: Echo;
  /** Makes `count` calls, labels each unless `label` is absent, and gives their ids. */
  send(count: number, state: string | object, label?: boolean, options?: SendOptions): Promise<string[]>;
  /** The same, with a number in the middle of each state, so that no call repeats another. */
  sendNew(count: number, state: string | { text: string }, label?: boolean, options?: SendOptions): Promise<string[]>;
}

/** With `null`, nothing is stored. */
export async function deployed(definition: DecisionDefinition | null = calibrated()): Promise<Deployed> {
  const provider = echo();
  const owner: DecisionClient = createDecisions({
    providers: [provider],
    definitionsFrom: { org: 'default', agent: 'default' },
    onError() {},
  });
  onTestFinished(() => void vi.useRealTimers());
  if (definition) await owner.definitions.publish('refunds', (await owner.definitions.push(definition)).version);
  const send: Deployed['send'] = async (count, state, label, { client = owner, decision, at, ...options } = {}) => {
    if (at) vi.setSystemTime(at);
    const ids: string[] = [];
    while (ids.length < count) {
      const { decisionId } = await client.run((decision ?? 'refunds') as string, state, options);
      if (label !== undefined) await client.reviews.label(decisionId, { refund: label });
      ids.push(decisionId);
    }
    return ids;
  };
  let serial = 0;
  const numbered = (text: string): string => `${text} #${serial++} ${text}`;
  const sendNew: Deployed['sendNew'] = async (count, state, label, options) => {
    const ids: string[] = [];
    while (ids.length < count)
      ids.push(
        ...(await send(
          1,
          typeof state === 'string' ? numbered(state) : { text: numbered(state.text) },
          label,
          options,
        )),
      );
    return ids;
  };
  return { client: owner, provider, send, sendNew };
}

/** Until the test ends, the same calls are drawn for audit in every run. A spy would keep a record of every draw. */
export function seedDraws(seed: number): void {
  const { random } = Math;
  Math.random = seededRandom(seed);
  onTestFinished(() => {
    Math.random = random;
  });
}
