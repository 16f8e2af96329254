import { DecisionError } from '@decisions/protocol';
import type { Scope } from '../client/scope';
import type { DefinitionKey, Owner, StoredDefinition } from '../store/port';

export interface FoundDefinition extends StoredDefinition {
  /** Whose it is, when it is not the agent's own. */
  readonly from?: Owner | undefined;
}

type ReadDefinition = (key: DefinitionKey, version: number | undefined) => Promise<StoredDefinition | undefined>;

/** The agent's own version, or else that of `definitionsFrom`. Once the agent has published its own, only those count. */
export async function findDefinition(
  scope: Scope,
  name: string,
  version: number | undefined,
  read: ReadDefinition = scope.services.catalogue.read,
): Promise<FoundDefinition> {
  const { org, agent, definitionsFrom: from } = scope;
  const key = { org, agent, name };
  const own = await read(key, version);
  if (own) return own;
  const mayShare = from && (version === undefined || !(await read(key, undefined)));
  const shared = mayShare ? await read({ ...from, name }, version) : undefined;
  if (shared) return { ...shared, from };
  throw notFound(key, version, mayShare ? from : undefined);
}

export function notFound({ agent, name }: DefinitionKey, version: number | undefined, from?: Owner): DecisionError {
  const what = version === undefined ? 'published version' : `version ${version}`;
  const norShared = from
    ? ` Nor has the agent "${from.agent}" of the org "${from.org}", which definitionsFrom names.`
    : '';
  return new DecisionError(
    'decision_not_found',
    `The agent "${agent}" has no ${what} of the decision "${name}".${norShared}`,
  );
}
