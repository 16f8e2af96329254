import type { ClientAnswer, ProviderQuestion } from '@decisions/protocol';

export type {
  BooleanAnswer,
  ChoiceAnswer,
  ClientAnswer as DecisionAnswer,
  OddsAnswer,
  RefusedAnswer,
  ScoreAnswer,
} from '@decisions/protocol';

/** Any answer from any provider. */
export type AnyAnswer = ClientAnswer<ProviderQuestion, true>;
