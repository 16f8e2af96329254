// Someone who calls a service by hand, and takes only types and checks from the protocol.
import {
  contentText,
  type DecisionAnswer,
  DecisionError,
  type DecisionErrorCode,
  type DecisionQuestion,
  type DecisionRequest,
  type DecisionResponse,
  levelLabels,
  matchResponse,
  type Probability,
  parseRequest,
  type QuestionKind,
  questionSchema,
  redact,
  requestSchema,
  responseSchema,
} from '@decisions/protocol';

// These stop compiling if a union grows.
const KINDS: Record<QuestionKind, string> = { odds: 'yes or no', choice: 'pick one', score: 'rating' };
const BLAME: Record<DecisionErrorCode, 'us' | 'them'> = {
  decision_invalid: 'us',
  decision_insufficient_credits: 'us',
  decision_not_found: 'us',
  decision_rejected: 'us',
  decision_disabled: 'us',
  decision_unavailable: 'them',
  decision_timeout: 'them',
};

function show({ value }: DecisionAnswer): Probability | string {
  switch (value.type) {
    case 'odds':
      return value.odds;
    case 'boolean':
      return String(value.value);
    case 'choice':
      return value.choice;
    case 'score':
      return value.score.toFixed(1);
    case 'refused':
      return 'refused';
  }
}

const mood = { type: 'score', instructions: { rate: 'mood' }, levels: ['calm', { label: 'angry' }] } as const;
const team: DecisionQuestion = { type: 'choice', options: { billing: 'Payments', tech: null } };
const request: DecisionRequest = parseRequest({ state: 'Hi', questions: { refund: { type: 'odds' }, team, mood } });
const response: DecisionResponse = matchResponse(request, {
  answers: {
    refund: { value: { type: 'odds', odds: 0.25 } },
    team: { value: { type: 'choice', choice: 'tech' }, providerConfidence: 0.5 },
    mood: { value: { type: 'score', score: 0.5, probabilities: [0.5, 0.5] } },
  },
});

console.log(Object.values(response.answers).map(show).join());
console.log(KINDS[questionSchema.parse(team).type], levelLabels(mood).join(), contentText('text'));
console.log(requestSchema.safeParse(request).success, responseSchema.safeParse(response).success);
console.log(redact('The key is secret-key-1234', ['secret-key-1234']).includes('secret'));
try {
  matchResponse(request, { answers: {} });
} catch (error) {
  if (error instanceof DecisionError) console.log(BLAME[error.code], error.status, error.reason);
}
