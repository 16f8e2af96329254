import { DecisionError, type DecisionOptions, type DecisionResult, Decisions, defineDecision } from '@decisions/sdk';
import type { Engine } from './engine';
import { wholePercent } from './percent';

export const DEFAULT_THRESHOLD = 0.7;

export const TEAMS = {
  billing: 'Charges, invoices, refunds',
  tech: 'Bugs, outages, login problems',
  sales: 'Upgrades, pricing questions',
} as const;

const essentials = {
  refund: Decisions.odds('Is the customer asking for a refund?', {
    yes: 'They want their money back',
    no: 'They ask about prices, plans or invoices, or report a fault',
  }),
  team: Decisions.choice('Which team should handle this?', TEAMS),
};
const frustration = Decisions.score('How frustrated is the customer?', ['calm', 'annoyed', 'angry']);

export type Result = DecisionResult<typeof essentials>;

export interface Triaged {
  /** Absent when the call failed. */
  readonly result?: Result;
  readonly error?: DecisionError;
  /** Why a person must look. Absent when the ticket can go straight to its team. */
  readonly escalation?: string;
}

/**
 * Stores the questions as a named decision, and makes that version current. A current version with the same questions
 * stays, so that a restart does not undo a calibration or a rollback.
 */
export async function publishTriage({ client, kind }: Engine): Promise<void> {
  const decision = defineDecision({
    name: decisionName(kind),
    description: 'Sends a support ticket to a team, or to a person',
    // The similarity model declares that it cannot rate, so it is not asked to.
    questions: kind === 'similarity' ? essentials : { ...essentials, frustration },
    timeoutMs: 10_000,
    cache: { ttlSeconds: 60 },
  });
  const current = await client.definitions.get(decision.name).catch((error: unknown) => {
    if (!(error instanceof DecisionError && error.code === 'decision_not_found')) throw error;
  });
  if (JSON.stringify(current?.definition.questions) === JSON.stringify(decision.questions)) return;
  const { name, version } = await client.definitions.push(decision);
  await client.definitions.publish(name, version);
}

export function decisionName(kind: Engine['kind']): string {
  return kind === 'similarity' ? 'example-triage-local' : 'example-triage';
}

export async function triage({ client, kind }: Engine, text: string, options?: DecisionOptions): Promise<Triaged> {
  if (text === '') return { escalation: 'the ticket has no text' };
  try {
    const result = await client.run<typeof essentials>(decisionName(kind), { message: text }, options);
    return { result, escalation: escalation(result.answers) };
  } catch (error) {
    if (!(error instanceof DecisionError)) throw error;
    return { error, escalation: error.message };
  }
}

/** Why a person must look, if the model is less sure than `threshold`. */
export function escalation({ refund, team }: Result['answers'], threshold = DEFAULT_THRESHOLD): string | undefined {
  if (refund.type === 'refused' || team.type === 'refused') return 'the model declined';
  // Whole percents are compared, since those are what people are shown.
  const isUnsure = (share: number): boolean => wholePercent(share) < wholePercent(threshold);
  if (team.confidence === undefined || isUnsure(team.confidence)) return 'unsure of the team';
  return isUnsure(Math.max(refund.odds, 1 - refund.odds)) ? 'unsure of a refund' : undefined;
}
