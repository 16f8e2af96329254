import { DecisionError, type DecisionPolicy, type RouteExplanation } from '@decisions/sdk';
import { defaultModel, memberOf } from '@decisions/sdk/internal';
import { labelsOf } from '../describe/answer';
import { InputError } from '../files/input-error';
import { loadDecision } from '../session/load-decision';
import type { Session } from '../session/session';
import type { Examples } from './examples';
import { routeOf, type Side, whyOff } from './side';

/** What `--against` names. It is refused here, before anything is spent, if it could not be scored or compared. */
export async function findRival(session: Session, against: string, first: Side, examples: Examples): Promise<Side> {
  const version = against.match(/^[v@]?(\d+)$/)?.[1];
  const reference = version ? `${first.decision.definition.name}@${version}` : against;
  const named = /(@\d+|\.json)$/i.test(reference)
    ? { ...first, decision: await loadDecision(session.client, reference) }
    : onAnotherModel(session, against, first);
  for (const id of examples.questionIds) checkSameLabels(id, first, named, examples);
  const rival = asPrivateAs(session, first, named, against);

  const [mine, theirs] = [answererOf(session, first), answererOf(session, rival)];
  // A first side that is switched off fails with its own error, and for free.
  if (!mine) return rival;
  if (!theirs) throw new InputError(`--against ${against} cannot be asked. ${whyOff(session, rival)}`);
  // An unchanged file may be compared with its stored version, as a CI job would on every commit.
  const isSameDecision = JSON.stringify(first.decision) === JSON.stringify(rival.decision);
  if (isSameDecision && mine.provider === theirs.provider && mine.model === theirs.model) {
    throw new InputError(
      `--against ${against} would compare ${mine.provider} with itself: it is also the first side. ${whyOff(session, first)}`.trim(),
    );
  }
  return rival;
}

/** `against` is a provider, `provider:model` or a model. */
function onAnotherModel(session: Session, against: string, first: Side): Side {
  const { decision, settings } = first;
  const [id, ...rest] = against.split(':');
  const named = session.providers.find((provider) => provider.id === id?.toLowerCase());
  if (!named && ['jev', 'openai'].includes(id?.toLowerCase() ?? '')) {
    throw new InputError(`--against names ${id}, which is not among the providers of --config.`);
  }
  const owner = session.providers.find(({ models }) =>
    models.some((name) => name !== '*' && against.startsWith(name.replace('*', ''))),
  );
  const provider = named?.id ?? owner?.id ?? answererOf(session, first)?.provider;
  const model = named ? rest.join(':') || defaultModelOf(session, named.id) : against;
  return { decision, settings: { ...settings, provider, model, fallback: 'none' } };
}

/** Both sides read the same rows. So the rival is held to the first side's privacy, and may not ask for more. */
function asPrivateAs(session: Session, first: Side, rival: Side, against: string): Side {
  const mine = routeOf(session, first);
  const wanted = { ...session.defaults, ...first.decision.definition, ...first.settings };
  const { maskSecrets = wanted.cutOffs !== undefined } = wanted;
  // Where the first side's pin overrides its own limits, the rival may follow it to that provider, and no other.
  const limits = { ...rival.decision.definition, ...rival.settings }.provider === mine.provider ? mine : wanted;
  const bound: Side = {
    ...rival,
    settings: { ...rival.settings, ...(maskSecrets && { maskSecrets }) },
    policy: { region: limits.region, zeroRetention: limits.zeroRetention || undefined },
  };
  let theirs: RouteExplanation;
  try {
    theirs = routeOf(session, bound);
  } catch (error) {
    if (!(error instanceof DecisionError) || flagsOf(limits).length === 0) throw error;
    throw new InputError(
      `--against ${against} cannot be asked under the first side's ${flagsOf(limits).join(' ')}. ${error.message}`,
    );
  }
  // Rerouting the first side instead would quietly change what its figures measure.
  const lacking = flagsOf(theirs).filter((flag) => ![mine, wanted].flatMap(flagsOf).includes(flag));
  if (lacking.length === 0) return bound;
  throw new InputError(
    `--against ${against} keeps its rows more private than the first side would. Add ${lacking.join(' ')} to hold both to that. If these rows may go anywhere, compare with --against ${theirs.provider}.`,
  );
}

function flagsOf({ region, zeroRetention }: DecisionPolicy): string[] {
  return [...(region ? [`--region ${region}`] : []), ...(zeroRetention ? ['--zero-retention'] : [])];
}

/** Who would be scored. Absent when everyone on the route is switched off. */
function answererOf(session: Session, side: Side): { provider: string; model: string | undefined } | undefined {
  const route = routeOf(session, side);
  const [provider] = route.wouldAsk ?? [route.provider];
  if (provider === undefined) return undefined;
  return { provider, model: provider === route.provider ? route.model : defaultModelOf(session, provider) };
}

function defaultModelOf({ providers }: Session, provider: string): string | undefined {
  return defaultModel(providers.find(({ id }) => id === provider) ?? { models: [] });
}

/** An option may be added, or dropped if no row has it as its label. Under a new name, right answers would count as wrong. */
function checkSameLabels(id: string, first: Side, rival: Side, { all }: Examples): void {
  const [own, other] = [first, rival].map(({ decision }) => memberOf(decision.definition.questions, id));
  if (!own || !other) throw new InputError(`The decision in --against has no question "${id}".`);
  const [mine, theirs] = [labelsOf(own), labelsOf(other)];
  const gone = mine.filter((label) => !theirs.includes(label));
  const added = theirs.filter((label) => !mine.includes(label));
  const isUsed = (label: string): boolean => all.some(({ labels }) => labels.get(id) === label);
  if (gone.length === 0 || (added.length === 0 && !gone.some(isUsed))) return;
  const quoted = (labels: readonly string[]): string => labels.map((label) => `"${label}"`).join(', ');
  throw new InputError(
    `In --against, the question "${id}" has no ${quoted(gone)}${added.length > 0 ? `, and has ${quoted(added)}` : ''}. Both sides need the same names for their answers.`,
  );
}
