import { type DecisionClient, type DecisionDefinition, DecisionError, defineDecision } from '@decisions/sdk';
import { InputError } from './files/input-error';
import { readWhole } from './files/read-text';

export const MAX_FILE_CHARACTERS = 5_000_000;

export interface LoadedDecision {
  readonly definition: DecisionDefinition;
  /** What to give `run`: a stored decision goes by its name and version, so that the log shows them. */
  readonly handle: string | DecisionDefinition;
  readonly version?: number;
  readonly path?: string;
}

/** `reference` is a path that ends in `.json`, a stored name, or `name@version`. */
export async function loadDecision(
  client: DecisionClient,
  reference: string,
  whenAbsent?: (name: string, version?: number) => Promise<unknown>,
): Promise<LoadedDecision> {
  if (/\.json$/i.test(reference)) {
    const definition = await readDecisionFile(reference);
    return { definition, handle: definition, path: reference };
  }
  const [, name = reference, digits] = reference.match(/^(.+)@(\d+)$/) ?? [];
  const wanted = digits ? Number(digits) : undefined;
  const { definition, version, from } = await client.definitions
    .get(name, wanted)
    .catch(async (error: DecisionError) => {
      if (error.code === 'decision_not_found') await whenAbsent?.(name, wanted);
      throw error;
    });
  // A shared version's number could also be that of an unpublished version of the agent's own.
  return { definition, handle: name, version: from ? wanted : version };
}

export async function readDecisionFile(path: string): Promise<DecisionDefinition> {
  const text = await readWhole(path, MAX_FILE_CHARACTERS);
  try {
    return defineDecision(JSON.parse(text));
  } catch (error) {
    throw new InputError(
      `${path}${error instanceof DecisionError ? '' : ' is not valid JSON'}: ${(error as Error).message}`,
    );
  }
}
