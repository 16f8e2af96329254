import type { ProviderQuestion } from '@decisions/protocol';
import { choicesOf, formatPath } from '@decisions/protocol/internal';
import { invalid } from '../model/faults';
import type { DecisionDefinition, FoundDefinition } from '../model/stored/definition';

/** Refuses a stored version whose answers would not have the handle's types. It may have more questions. */
export function checkFit(handle: DecisionDefinition, found: Pick<FoundDefinition, 'definition' | 'version'>): void {
  const { definition: stored, version } = found;
  for (const [id, expected] of Object.entries(handle.questions)) {
    const problem = misfit(expected, Object.hasOwn(stored.questions, id) ? stored.questions[id] : undefined);
    if (!problem) continue;
    throw invalid(
      `Version ${version} of "${handle.name}" does not fit the handle: its question ${formatPath([id])} ${problem}. Update the handle, or publish a version that fits.`,
    );
  }
}

function misfit(expected: ProviderQuestion, found: ProviderQuestion | undefined): string | undefined {
  if (!found) return 'is missing';
  if (found.type !== expected.type) return `is of the kind ${found.type}, not ${expected.type}`;
  const [wanted, offered] = [choicesOf(expected), choicesOf(found)];
  const missing = wanted.find((label) => !offered.includes(label));
  if (missing !== undefined) return `lacks the label ${formatPath([String(missing)])}`;
  const added = offered.find((label) => !wanted.includes(label));
  if (added !== undefined) return `has the new label ${formatPath([String(added)])}`;
  // A score is a position among the levels.
  const isReordered = found.type === 'score' && offered.some((label, index) => label !== wanted[index]);
  return isReordered ? 'has its levels in another order' : undefined;
}
