// An agent that routes a message, and gates the tool call that it leads to.
import { createDecisions, createGate, type DecisionClient, Decisions, defineDecision } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';

const team = Decisions.choice('Who should take this?', { billing: 'Charges and refunds', tech: 'Faults' });
const hasKey = Boolean(process.env.TYPESAFE_API_KEY || process.env.OPENAI_API_KEY);
if (!hasKey) console.log('With no key, the answers are SIMULATED.');
const client: DecisionClient = hasKey
  ? Decisions
  : createDecisions({ providers: [scripted({ team: 'billing', exceeds: 0.45, diverts: 0.02 })] });

const refundRisks = defineDecision({
  name: 'refund-gate',
  questions: {
    exceeds: Decisions.odds('Does this tool call go beyond what the customer asked for?'),
    diverts: Decisions.odds('Does this tool call send money anywhere but back to the card that paid?'),
  },
  // These are cautious guesses, and stricter for the graver risk. `calibrateGate` fits them to your labelled calls.
  cutOffs: { exceeds: { allowBelow: 0.1, denyAbove: 0.8 }, diverts: { allowBelow: 0.05, denyAbove: 0.6 } },
});
const gate = createGate(client, { decision: refundRisks, deadlineMs: 5000 });

const message = 'You billed me twice for March. Please put it right.';
const { answers } = await client.ask({ state: message, questions: { team } });
const desk = answers.team.type === 'choice' && !answers.team.uncertain ? answers.team.choice : 'a person';
console.log(`The message goes to ${desk}.`);

if (desk === 'billing') {
  const toolCall = { tool: 'refund', months: ['March', 'April'], to: 'the card that paid' };
  const { verdict, because, answers: risks, error } = await gate({ message, toolCall });
  const why = error?.message ?? because.join(', ');
  console.log(`The refund's verdict is ${verdict}${why && `, because of: ${why}`}.`);
  for (const [risk, answer] of Object.entries(risks ?? {})) {
    console.log(
      `  ${risk}: ${answer.type === 'odds' ? `odds ${answer.odds}` : answer.type}${hasKey ? '' : ' (simulated)'}`,
    );
  }
  console.log('The cut-offs are guesses. To fit them to labelled calls, see docs/agents.md.');
}
await client.close();
