// For a service that only passes decisions along: it checks what it is handed, with no client and no I/O.
import {
  type ChoiceQuestion,
  type ClientAnswer,
  DecisionError,
  type DecisionResponse,
  matchResponse,
  parseRequest,
} from '@decisions/protocol';

// An application can pass this to `Decisions.ask` as it is.
const team: ChoiceQuestion<'billing' | 'tech'> = {
  type: 'choice',
  instructions: 'Who takes this?',
  options: { billing: null, tech: null },
};

const request = parseRequest({ state: 'You billed me twice.', questions: { team } });

function queueFor({ answers }: DecisionResponse): string {
  const value = answers.team?.value;
  return value?.type === 'choice' ? value.choice : 'a person';
}

// Simulated replies, as they might come off a message queue. The second names a team that was never offered.
for (const choice of ['billing', 'legal']) {
  try {
    const response = matchResponse(request, { answers: { team: { value: { type: 'choice', choice } } } });
    console.log(`Simulated reply: goes to ${queueFor(response)}.`);
  } catch (error) {
    if (!(error instanceof DecisionError)) throw error;
    console.log(`Simulated reply: ${error.message}`);
  }
}

// What `Decisions.ask` returns has a name here too, with the question's labels.
function needsPerson(answer: ClientAnswer<typeof team>): boolean {
  return answer.type === 'refused' || answer.uncertain;
}

console.log(`Simulated answer: needs a person? ${needsPerson({ type: 'choice', choice: 'tech', uncertain: true })}`);
