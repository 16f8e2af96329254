import type { DecisionSettings } from '@decisions/sdk';
import { pairedPValue } from '@decisions/sdk/internal';
import { labelsOf } from '../describe-answer';
import { InputError } from '../files/input-error';
import { loadDecision } from '../load-decision';
import type { Session } from '../session';
import type { Observed } from './observations';
import { type Subject, subjectsOf } from './trial';

export interface Comparison {
  /** Rows that both sides answered. */
  readonly pairs: number;
  /** Wrong at first, and right on the other side. */
  readonly fixed: number;
  readonly broken: number;
  /** McNemar's exact test, two-sided. */
  readonly pValue: number;
  readonly changed: readonly {
    readonly row: number;
    readonly label: string;
    readonly from: string;
    readonly to: string;
  }[];
}

/** What `--against` names: a provider, `provider:model`, a model, a version, or another decision. */
export async function rivalsOf(
  session: Session,
  against: string,
  first: Subject,
  flags: DecisionSettings,
  questionIds: readonly string[],
): Promise<Subject[]> {
  const { decision } = first;
  const version = against.match(/^[v@]?(\d+)$/)?.[1];
  if (version || /(@\d+|\.json)$/i.test(against)) {
    const other = await loadDecision(session.client, version ? `${decision.definition.name}@${version}` : against);
    for (const id of questionIds) checkSameLabels(id, first, other.definition.questions);
    return subjectsOf(session, other, flags);
  }
  const [id, ...rest] = against.split(':');
  const named = session.providers.find((provider) => provider.id === id?.toLowerCase());
  if (!named && ['jev', 'openai'].includes(id?.toLowerCase() ?? '')) {
    throw new InputError(`--against names ${id}, which is not among the providers of --config.`);
  }
  const owner = session.providers.find(({ models }) =>
    models.some((name) => name !== '*' && against.startsWith(name.replace('*', ''))),
  );
  const provider = named?.id ?? owner?.id ?? first.settings.provider;
  const model = named ? rest.join(':') || named.models[0] : against;
  const { region, zeroRetention } = { ...decision.definition, ...flags };
  // A pin would override these, and the labelled rows are no less private than live ones.
  const allowed = session.client.for({ policy: { region, zeroRetention: zeroRetention || undefined } });
  allowed.explain(decision.definition, '', { provider, model, fallback: 'none' });
  return subjectsOf(session, decision, { ...flags, provider, model, fallback: undefined });
}

function checkSameLabels(
  id: string,
  { decision }: Subject,
  others: Subject['decision']['definition']['questions'],
): void {
  const [mine, theirs] = [decision.definition.questions[id], Object.hasOwn(others, id) ? others[id] : undefined];
  if (mine && theirs && labelsOf(mine).some((label) => labelsOf(theirs).includes(label))) return;
  throw new InputError(`The decision in --against has no question "${id}" with these labels.`);
}

export function compare(first: Observed, second: Observed): Comparison {
  const byRow = new Map(second.answered.map((each) => [each.example.row, each.given]));
  const pairs = first.answered.flatMap(({ example: { row }, label, given: from }) => {
    const to = byRow.get(row);
    return to === undefined ? [] : [{ row, label, from, to }];
  });
  const changed = pairs.filter(({ from, to }) => from !== to);
  const fixed = changed.filter(({ label, to }) => to === label).length;
  const broken = changed.filter(({ label, from }) => from === label).length;
  return { pairs: pairs.length, fixed, broken, pValue: pairedPValue(fixed, broken), changed };
}
