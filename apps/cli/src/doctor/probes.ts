import { type DecisionQuestion, Decisions, type Label } from '@decisions/sdk';

export interface Probe {
  readonly question: DecisionQuestion;
  readonly expected: Label;
}

export const STATE = 'I am furious and very angry. You charged my card twice for one invoice, and I want a refund.';

/** No right answer is the first option, which is what a host that ignores the question tends to give. */
export const PROBES: readonly Probe[] = [
  { question: Decisions.odds('Does the writer want a refund?'), expected: true },
  {
    question: Decisions.choice('What is the message about?', {
      weather: 'Rain, wind or sunshine',
      billing: 'An invoice, a card charge or a refund',
    }),
    expected: 'billing',
  },
  { question: Decisions.score('How does the writer feel?', ['calm', 'angry']), expected: 'angry' },
];
