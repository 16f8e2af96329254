import { DecisionError } from '@decisions/protocol';
import type { Owner } from '../model/owner';
import type { DefinitionKey, FoundDefinition } from '../model/stored/definition';

/** Where a client looks for stored decisions. */
export interface DefinitionSource {
  readonly owner: Owner;
  /** The client's `definitionsFrom`. */
  readonly from: Owner | undefined;
  read(key: DefinitionKey, version: number | undefined): Promise<FoundDefinition | undefined>;
}

/** The agent's own version, or else the shared one. Once the agent has published its own, only those count. */
export async function findDefinition(
  { owner, from, read }: DefinitionSource,
  name: string,
  version: number | undefined,
): Promise<FoundDefinition> {
  const key = { ...owner, name };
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
