import { DecisionError } from '@decisions/protocol';
import { nameSchema, parseInput } from '@decisions/protocol/internal';
import { type Owner, ownerKey } from '../../model/owner';
import type { LogRow } from '../../model/stored/row';
import type { DecisionStore, StoredRow } from '../../store/port';
import { fromStore } from '../../store/store-error';
import type { LogWriter } from '../writer';

export interface ReviewParts {
  readonly owner: Owner;
  readonly store: DecisionStore;
  readonly writer: LogWriter;
}

/** The row of one of the agent's own calls, whether it is written or still pending. */
export async function findRow(parts: ReviewParts, input: unknown): Promise<LogRow> {
  const decisionId = parseInput(nameSchema, input, ['decisionId']);
  const pending = parts.writer.find(decisionId);
  const isOwn = pending && ownerKey(pending) === ownerKey(parts.owner);
  return isOwn ? pending : (await findWrittenRow(parts, decisionId)).row;
}

export async function findWrittenRow({ owner, store }: ReviewParts, decisionId: string): Promise<StoredRow> {
  const [found] = await fromStore(() => store.readLog({ ...owner, decisionId }, { limit: 1 }));
  if (!found) throw noSuchCall(owner);
  return found;
}

export function noSuchCall({ agent }: Owner): DecisionError {
  return new DecisionError('decision_not_found', `The log of the agent "${agent}" has no call with that decisionId.`);
}
