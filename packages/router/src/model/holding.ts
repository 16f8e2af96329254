// Whether what was measured on some calls holds for another.
import type { ProviderRequest } from '@decisions/protocol';
import { wordingOfEach } from './digest';
import { hasShape, type Measured } from './stored/calibration';

/** What differs from every saved calibration of a question. `model` covers the provider too, and `levels` is a rating's cut points. */
export type Lapse = 'wording' | 'model' | 'host' | 'shape' | 'levels';

export interface AnsweredBy {
  readonly provider: string;
  readonly model: string | undefined;
  readonly source: string | undefined;
}

/** The one of a question's calibrations that holds for a call, or why none does. */
export function findHolding<Entry extends Measured>(
  saved: readonly Entry[],
  id: string,
  { state, questions }: Pick<ProviderRequest, 'state' | 'questions'>,
  { provider, model, source }: AnsweredBy,
): Entry | Lapse {
  const conditions: [Lapse, (entry: Entry) => boolean][] = [
    ['wording', (entry) => entry.question === id && entry.wording === wordingOfEach(questions)[id]],
    ['model', (entry) => entry.provider === provider && entry.model === model],
    ['host', (entry) => entry.source === undefined || entry.source === source],
    ['shape', (entry) => entry.shapes === undefined || hasShape(state, entry.shapes)],
  ];
  let holding = saved;
  for (const [lapse, holds] of conditions) {
    holding = holding.filter(holds);
    if (holding.length === 0) return lapse;
  }
  return holding[0] as Entry;
}
