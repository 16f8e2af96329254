// A month of one stored decision in production: real rows of simulated calls, repeated under new ids and times.
import { createDecisions, type DecisionStore, type LogRow, memoryStore } from '@decisions/sdk';
import { type Script, scripted } from '@decisions/sdk/testing';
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

const simulated = scripted(answers, { price: { actions: 0.002 } });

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

function answers(): Script {
  const billing = Math.random() < UNSURE_RATE ? 0.4 : 0.9 + Math.random() / 10;
  const other = (1 - billing) / 2;
  return {
    q0: 0.93,
    q1: { choice: 'billing', probabilities: { billing, tech: other, sales: other } },
    q2: { score: 1, probabilities: { calm: 0.05, annoyed: 0.9, angry: 0.05 } },
  };
}
