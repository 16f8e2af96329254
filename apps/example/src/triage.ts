import { type DecisionClient, DecisionError, type DecisionResult, Decisions } from '@decisions/sdk';

const essentials = {
  refund: Decisions.odds('Is the customer asking for a refund?', {
    yes: 'They want their money back',
    no: 'They ask about prices, plans or invoices, or report a fault',
  }),
  team: Decisions.choice('Which team should handle this?', {
    billing: 'Charges, invoices, refunds',
    tech: 'Bugs, outages, login problems',
    sales: 'Upgrades, pricing questions',
  }),
};
const frustration = Decisions.score('How frustrated is the customer?', ['calm', 'annoyed', 'angry']);

type Result =
  DecisionResult<typeof essentials> | DecisionResult<typeof essentials & { frustration: typeof frustration }>;

export interface Triaged {
  /** Absent when the call failed. */
  readonly result?: Result;
  /** Why a person must look. Absent when the ticket can go straight to its team. */
  readonly escalation?: string;
}

export interface Engine {
  readonly client: DecisionClient;
  readonly kind: 'hosted' | 'local' | 'simulated';
  close(): Promise<void>;
}

export async function triage({ client, kind }: Engine, text: string): Promise<Triaged> {
  if (text === '') return { escalation: 'the ticket has no text' };
  // The local model declares that it cannot rate, so it is not asked to.
  const questions = kind === 'local' ? essentials : { ...essentials, frustration };
  try {
    const result = await client.ask({ state: { message: text }, questions, timeoutMs: 10_000 });
    return { result, escalation: escalation(result.answers) };
  } catch (error) {
    if (!(error instanceof DecisionError)) throw error;
    return { escalation: error.message };
  }
}

function escalation({ refund, team }: Result['answers']): string | undefined {
  if (refund.type === 'refused' || team.type === 'refused') return 'the model declined';
  if (team.uncertain) return 'unsure of the team';
  return refund.odds > 0.3 && refund.odds < 0.7 ? 'unsure of a refund' : undefined;
}
