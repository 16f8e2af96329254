import { DecisionError } from '@decisions/protocol';
import { nameSchema, parseInput } from '@decisions/protocol/internal';
import type { Scope } from '../client/scope';
import type { LogRow } from '../log/row';
import { fromStore } from '../store/outage';
import type { StoredRow } from '../store/port';

/** The row of one of the agent's own calls, whether it is written or still pending. */
export async function findRow(scope: Scope, input: unknown): Promise<LogRow> {
  const decisionId = parseInput(nameSchema, input, ['decisionId']);
  const pending = scope.services.recorder.findPending(decisionId);
  const isOwn = pending?.org === scope.org && pending.agent === scope.agent;
  return isOwn ? pending : (await findWrittenRow(scope, decisionId)).row;
}

export async function findWrittenRow(scope: Scope, decisionId: string): Promise<StoredRow> {
  const { org, agent, services } = scope;
  const [found] = await fromStore(() => services.store.readLog({ org, agent, decisionId }, { limit: 1 }));
  if (!found) throw noSuchCall(scope);
  return found;
}

export function noSuchCall({ agent }: Scope): DecisionError {
  return new DecisionError('decision_not_found', `The log of the agent "${agent}" has no call with that decisionId.`);
}
