// A gate's cut-offs are in the program and its question is in the store, so a publish could change what the numbers mean.

import { levelLabels, type ProviderQuestion } from '@decisions/protocol';
import { invalid } from '../model/faults';
import type { GateScale, GateSettings } from '../model/gate';
import type { FoundDefinition } from '../model/stored/definition';
import type { DefinitionSource } from './find-definition';

/** Refuses a version whose question is not on the scale of the cut-offs: the stated one, or else the first version's. */
export async function checkGateScale(
  source: DefinitionSource,
  stored: FoundDefinition,
  gate: GateSettings,
): Promise<void> {
  const found = scaleOf(stored);
  if (!found || gate.allowBelow === undefined) return;
  // As odds, such a cut-off would allow everything, so it was written for a rating.
  const isForRating = !gate.scale && found === 'odds' && gate.allowBelow >= 1;
  const meant = gate.scale ?? (await firstScale(source, stored)) ?? found;
  if (describe(found) === describe(meant) && !isForRating) return;
  throw invalid(
    `Version ${stored.version} of "${stored.name}" is ${describe(found)}, and the gate's cut-offs are for ${isForRating ? 'a rating' : describe(meant)}. ` +
      `Publish a version on their scale, or give createGate new cut-offs and their scale: 'odds', or the list of levels.`,
  );
}

/** One gate serves every tenant, so a shared decision sets the scale of a tenant's own too. */
async function firstScale(
  { owner, from, read }: DefinitionSource,
  { name, version }: FoundDefinition,
): Promise<GateScale | undefined> {
  for (const { org, agent } of from ? [from, owner] : [owner]) {
    for (let earlier = 1; earlier <= version; earlier++) {
      const stored = await read({ org, agent, name }, earlier);
      if (!stored) break;
      const scale = scaleOf(stored);
      if (scale) return scale;
    }
  }
  return undefined;
}

/** Absent for a decision that no gate can use. */
function scaleOf({ definition }: FoundDefinition): GateScale | undefined {
  const [question, ...others]: ProviderQuestion[] = Object.values(definition.questions);
  if (!question || question.type === 'choice' || others.length > 0) return undefined;
  return question.type === 'odds' ? 'odds' : levelLabels(question);
}

function describe(scale: GateScale): string {
  return scale === 'odds' ? 'a yes-or-no' : `a rating of ${JSON.stringify(scale)}`;
}
