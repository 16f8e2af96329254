// An agent that routes a message, and gates the tool call that it leads to.
import { createDecisions, createGate, type DecisionClient, Decisions } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';

const team = Decisions.choice('Who should take this?', { billing: 'Charges and refunds', tech: 'Faults' });
const hasKey = Boolean(process.env.TYPESAFE_API_KEY || process.env.OPENAI_API_KEY);
if (!hasKey) console.log('With no key, the answers are SIMULATED.');
const client: DecisionClient = hasKey
  ? Decisions
  : createDecisions({ providers: [scripted({ team: 'billing', answer: 0.45 })] });

const gate = createGate(client, {
  name: 'refund-gate',
  question: Decisions.odds('Does this tool call go beyond what the customer asked for?'),
  allowBelow: 0.2,
  denyAbove: 0.8,
});

const message = 'You billed me twice for March. Please put it right.';
const { answers } = await client.ask({ state: message, questions: { team } });
const desk = answers.team.type === 'choice' && !answers.team.uncertain ? answers.team.choice : 'a person';
console.log(`The message goes to ${desk}.`);

if (desk === 'billing') {
  const toolCall = { tool: 'refund', months: ['March', 'April'] };
  const { verdict, answer, error } = await gate({ message, toolCall });
  console.log(`The refund's verdict is ${verdict}.`, answer ?? error?.message);
}
await client.close();
