import { DecisionError, type DecisionResult, type DecisionSettings } from '@decisions/sdk';
import type { DatasetFlags } from '../dataset';
import type { LoadedDecision } from '../load-decision';
import { say } from '../output';
import { toLimits } from '../pace-flags';
import { progress } from '../progress';
import type { Session } from '../session';
import { Tally } from '../tally';
import type { Example } from './examples';

const DAY_SECONDS = 86_400;

/** One decision, put to one provider and model. */
export interface Subject {
  readonly decision: LoadedDecision;
  readonly settings: DecisionSettings & { readonly provider: string };
}

export interface Trial extends Subject {
  /** In the examples' order. Absent where the call failed. */
  readonly results: readonly (DecisionResult | undefined)[];
  readonly tally: Tally;
}

/** Each provider that these settings could send a call to, pinned so that no score mixes two. */
export function subjectsOf(session: Session, decision: LoadedDecision, settings: DecisionSettings): Subject[] {
  const { definition } = decision;
  const client = session.clientFor({ ...definition, ...settings });
  const { provider, model, fallback } = client.explain(definition, '', settings);
  const pinned = (id: string, model: string | undefined): Subject => ({
    decision,
    settings: { cache: { ttlSeconds: DAY_SECONDS }, ...settings, provider: id, model, fallback: 'none' },
  });
  const isChosen = settings.provider !== undefined && settings.fallback === undefined;
  if (!fallback || isChosen) return [pinned(provider, model)];
  return [pinned(provider, model), pinned(fallback, session.providers.find(({ id }) => id === fallback)?.models[0])];
}

export type RunTrials = (subjects: readonly Subject[], most: number) => Promise<Trial[]>;

/** Gives a function that tries up to `most` of some subjects, passing over those with no key. All share one budget. */
export function trialRunner(session: Session, examples: readonly Example[], flags: DatasetFlags): RunTrials {
  let { budget } = flags;
  return async (subjects, most) => {
    const trials: Trial[] = [];
    for (const subject of subjects) {
      if (trials.length === most) break;
      try {
        const trial = await runTrial(session, subject, examples, { ...flags, budget });
        budget &&= Number((budget - trial.tally.actions).toFixed(6));
        trials.push(trial);
      } catch (error) {
        if (!(error instanceof DecisionError) || error.reason === undefined) throw error;
        // A fallback that cannot be reached is no reason to throw away what has been paid for.
        const isDispensable =
          subject === subjects[0] ? error.reason === 'disabled' && subjects.length > 1 : trials.length > 0;
        if (!isDispensable) throw error;
        say(`Passing over ${subject.settings.provider}. ${error.message}`);
      }
    }
    return trials;
  };
}

async function runTrial(
  session: Session,
  subject: Subject,
  examples: readonly Example[],
  flags: DatasetFlags,
): Promise<Trial> {
  const { decision, settings } = subject;
  await session.prepare({ ...settings, questions: decision.definition.questions });
  const options = {
    ...settings,
    ...toLimits(flags, settings),
    version: decision.version,
    purpose: 'evaluation' as const,
  };
  const report = progress(`Asking ${settings.provider}`);
  const tally = new Tally();
  const results: (DecisionResult | undefined)[] = [];
  for await (const { result, error } of session.clientFor(settings).batch(
    decision.handle,
    examples.map(({ state }) => state),
    options,
  )) {
    results.push(result);
    tally.add({ result, error });
    if (error?.code !== 'decision_disabled') report(results.length, examples.length, () => tally.describe());
  }
  const { firstError } = tally;
  if (tally.failed === examples.length) throw firstError;
  if (tally.cached > 0)
    say(`${tally.cached} answers came from the cache. If the model has changed since, add --cache 0.`);
  if (firstError) say(`${tally.failed} calls failed, the first with: ${firstError.message}`);
  return { ...subject, results, tally };
}

/** Who answered, as in `jev (jev-1.14.0)`. */
export function answererOf({ settings, results }: Trial): { provider: string; models: string[]; title: string } {
  const models = [...new Set(results.flatMap((result) => result?.model ?? []))];
  return {
    provider: settings.provider,
    models,
    title: `${settings.provider} (${models.join(', ') || 'model not reported'})`,
  };
}
