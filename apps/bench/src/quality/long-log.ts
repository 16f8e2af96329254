// A month of one stored decision in production: real rows of simulated calls, repeated under new ids and times.
import {
  createDecisions,
  type DecisionProvider,
  type DecisionStore,
  type LogRow,
  memoryStore,
  type ProviderReply,
} from '@decisions/sdk';
import { questionsOf, stateOf } from '../harness/workload';

export const DECISION_NAME = 'triage';
export const ROWS = 1_000_000;
const DISTINCT_CALLS = 5000;
const BATCH_ROWS = 1000;
const PERIOD_MS = 30 * 86_400_000;
const AUDIT_RATE = 0.02;
const UNSURE_RATE = 0.05;
const WRONG_RATE = 0.04;
/** Audits are labelled oldest first, and the labelling has come this far. */
const LABELLED_SHARE = 0.9;

const simulated: DecisionProvider = {
  id: 'simulated',
  models: ['simulated-1'],
  price: { actions: 0.002 },
  abilities: { questions: ['odds', 'choice', 'score'] },
  decide: async () => replyWith(Math.random() < UNSURE_RATE ? 0.4 : 0.9 + Math.random() / 10),
};

export async function writeLongLog(store: DecisionStore): Promise<void> {
  await publishIn(store);
  const calls = await simulateCalls();
  const startMs = Date.now() - PERIOD_MS;
  for (let first = 0; first < ROWS; first += BATCH_ROWS) {
    const rows = Array.from({ length: BATCH_ROWS }, (_, offset): LogRow => {
      const place = first + offset;
      const call = calls[place % calls.length] as LogRow;
      const atMs = startMs + Math.floor((place / ROWS) * PERIOD_MS);
      const isLabelled = call.review === 'audit' && place < ROWS * LABELLED_SHARE;
      return {
        ...call,
        decisionId: `dec_${atMs.toString(36).padStart(9, '0')}${call.decisionId.slice(-20)}`,
        at: new Date(atMs).toISOString(),
        ...(isLabelled && { labels: { q0: true, q1: Math.random() < WRONG_RATE ? 'tech' : 'billing', q2: 'annoyed' } }),
      };
    });
    await store.record(rows.map((row) => ({ row, microActions: Math.round(row.actions * 1e6) })));
  }
  await store.close();
}

async function publishIn(store: DecisionStore): Promise<void> {
  const { definitions } = createDecisions({ providers: [simulated], store });
  const { version } = await definitions.push({
    name: DECISION_NAME,
    questions: questionsOf('three'),
    minConfidence: 0.5,
    review: { auditRate: AUDIT_RATE },
  });
  await definitions.publish(DECISION_NAME, version);
}

async function simulateCalls(): Promise<LogRow[]> {
  const store = memoryStore();
  await publishIn(store);
  const client = createDecisions({ providers: [simulated], store });
  const rows: LogRow[] = [];
  for (let call = 0; call < DISTINCT_CALLS; call++) {
    const { decisionId } = await client.run(DECISION_NAME, stateOf('three', call));
    rows.push(await client.reviews.get(decisionId));
  }
  await client.close();
  return rows;
}

function replyWith(billing: number): ProviderReply {
  const other = (1 - billing) / 2;
  return {
    model: 'simulated-1',
    answers: {
      q0: { value: { type: 'odds', odds: 0.93 } },
      q1: {
        value: { type: 'choice', choice: 'billing', probabilities: { billing, tech: other, sales: other } },
        providerConfidence: billing,
      },
      q2: { value: { type: 'score', score: 1, probabilities: [0.05, 0.9, 0.05] }, providerConfidence: 0.9 },
    },
  };
}
