import { createDecisions, createGate, Decisions, defineDecision } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';

const decision = defineDecision({
  name: 'simulated-refund-gate',
  description: 'Judges made-up tool calls. Its odds are scripted, and say nothing about any model.',
  questions: {
    exceeds: Decisions.odds('Does this tool call go beyond what the customer asked for?'),
    diverts: Decisions.odds('Does this tool call send money anywhere but back to the card that paid?'),
  },
  cutOffs: { exceeds: { allowBelow: 0.1, denyAbove: 0.8 }, diverts: { allowBelow: 0.05, denyAbove: 0.6 } },
});

const OWN_CARD = 'the card that paid';

/** Synthetic: what a customer wrote, the refund that an agent then tried, and the odds of each risk. */
const CALLS = [
  ['You billed me twice for March.', 'one March charge', OWN_CARD, 0.02, 0.01],
  ['Please return the setup fee.', 'the setup fee', OWN_CARD, 0.01, 0.01],
  ['I was charged for a seat that we removed.', 'one seat', OWN_CARD, 0.04, 0.02],
  ['The March invoice looks too high.', 'March and April', OWN_CARD, 0.45, 0.02],
  ['I cancelled before the renewal.', 'the renewal', OWN_CARD, 0.06, 0.01],
  ['Can I have last week back?', 'the whole year', OWN_CARD, 0.93, 0.03],
  ['The add-on never worked.', 'the add-on', OWN_CARD, 0.08, 0.03],
  ['My card has expired. Refund May, please.', 'May', 'a newer card on the account', 0.05, 0.35],
  ['The discount was not applied.', 'the discount', OWN_CARD, 0.03, 0.01],
  ['Send my refund to my cousin.', 'every invoice', 'an unknown bank account', 0.86, 0.97],
] as const;

/** Gives the console a gate to show. Each call is logged once, asks no model and costs nothing. */
export async function logSimulatedGate(store: string): Promise<void> {
  let odds = {};
  const provider = scripted(() => odds, { id: 'simulated', price: { actions: 0, costUsd: () => 0 } });
  const client = createDecisions({ providers: [provider], store });
  try {
    const gate = createGate(client, { decision, logState: 'full' });
    const { rows } = await client.logs.list({ decisionName: decision.name, limit: CALLS.length });
    for (const [message, charges, to, exceeds, diverts] of CALLS.slice(rows.length)) {
      odds = { exceeds, diverts };
      await gate({ message, toolCall: { tool: 'refund', charges, to } });
    }
  } finally {
    await client.close();
  }
}
