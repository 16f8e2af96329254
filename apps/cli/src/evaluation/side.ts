import type { DecisionClient, DecisionPolicy, DecisionSettings, RouteExplanation } from '@decisions/sdk';
import { counted } from '@decisions/sdk/internal';
import type { Evaluation, EvaluationOptions } from '@decisions/sdk/quality';
import { Tally } from '../dataset/tally';
import { type PaceFlags, toLimits } from '../flags/pace-flags';
import type { LoadedDecision } from '../session/load-decision';
import type { Session } from '../session/session';
import { say } from '../terminal/output';
import { type Progress, progress } from '../terminal/progress';

const DAY_SECONDS = 86_400;

/** A decision, with the settings that the flags give it. */
export interface Side {
  readonly decision: LoadedDecision;
  readonly settings: DecisionSettings;
  /** Limits that neither of those can loosen. */
  readonly policy?: DecisionPolicy;
}

export function clientOf(session: Session, { decision, settings, policy }: Side): DecisionClient {
  return session.clientFor({ ...decision.definition, ...settings }).for({ policy });
}

export function routeOf(session: Session, side: Side): RouteExplanation {
  return clientOf(session, side).explain(side.decision.definition, '', side.settings);
}

/** Why the side's own provider is switched off, or nothing. */
export function whyOff(session: Session, side: Side): string {
  const { provider, region } = routeOf(session, side);
  return session.providers.find(({ id }) => id === provider)?.whyDisabled?.({ region }) ?? '';
}

/** Loads what the side needs, and gives the options that pace its run and show its progress. */
export async function prepareRun(
  session: Session,
  side: Side,
  flags: PaceFlags,
  total: number,
): Promise<EvaluationOptions> {
  const { definition, version } = side.decision;
  const { provider, fallback } = routeOf(session, side);
  await session.prepare({ ...definition, ...side.settings });
  const { minConfidence, requireCalibration } = { ...session.defaults, ...definition };
  return {
    cache: { ttlSeconds: DAY_SECONDS },
    minConfidence,
    requireCalibration,
    ...side.settings,
    ...toLimits(flags, { provider: fallback === 'local' ? fallback : provider }),
    version,
    onItem: showProgress(total),
  };
}

function showProgress(total: number): NonNullable<EvaluationOptions['onItem']> {
  let run: { provider: string; report: Progress; tally: Tally } | undefined;
  return (item, provider) => {
    if (item.error?.code === 'decision_disabled') return;
    if (run?.provider !== provider) run = { provider, report: progress(`Asking ${provider}`), tally: new Tally() };
    const { report, tally } = run;
    tally.add(item);
    report(tally.calls, total, () => tally.describe());
  };
}

export function sayCached(cached: number): void {
  if (cached > 0)
    say(`${counted(cached, 'answer')} came from the cache. If the model has changed since, add --cache 0.`);
}

export function sayCaveats({ cached, outcomes }: Evaluation): void {
  sayCached(cached);
  const failures = Object.values(outcomes).flatMap((each) => each.filter((outcome) => outcome.status === 'failed'));
  const failed = new Set(failures.map(({ index }) => index)).size;
  if (failures[0]) say(`${counted(failed, 'call')} failed, the first with: ${failures[0].error.message}`);
}
