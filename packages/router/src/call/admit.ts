import { DecisionError } from '@decisions/protocol';
import { formatPath, toMicro } from '@decisions/protocol/internal';
import { chooseRoute } from '../attempts/route';
import type { Admission } from '../billing/admission';
import type { Budget } from '../billing/budget';
import type { CostEstimates } from '../billing/cost-estimates';
import type { Hold } from '../billing/hold-queue';
import type { Call, RequestRules } from '../model/call';
import { type Amount, chargeOf } from '../model/money';
import type { Owner } from '../model/owner';
import { capsOf } from '../model/policy';
import type { Failure, Outcome } from '../model/record';
import type { Route, Target } from '../model/route';
import { toFailure } from './to-failure';

export interface Admitter {
  readonly owner: Owner;
  readonly rules: RequestRules;
  readonly estimates: CostEstimates;
  readonly admission: Pick<Admission, 'admit'>;
  readonly budget?: Budget | undefined;
}

/** `holds` are released once the charge is counted, also after a failure. `waitedMs` is the wait for the budget. */
export type Admitted = { readonly holds: readonly Hold[]; readonly waitedMs: number } & (
  | { readonly call: Call; readonly route: Route; readonly failure?: undefined }
  | { readonly route?: Route | undefined; readonly failure: Failure }
);

/** Routes the call, and holds the most that it could cost: from its budget, and then from the org's credits and caps. */
export async function admit(admitter: Admitter, call: Call): Promise<Admitted> {
  const { owner, rules, estimates, admission, budget } = admitter;
  const { signal } = call;
  const holds: Hold[] = [];
  let waitedMs = 0;
  let route: Route | undefined;
  try {
    route = chooseRoute(call, rules);
    const caps = capsOf(rules.policy);
    const countsUsd = Boolean(caps || budget?.limitsUsd);
    const usdOf = (target: Target): number | undefined => estimates.picoUsd(target, call);
    const needOf = (target: Target): Amount => ({
      microActions: toMicro(target.price.actions),
      picoUsd: countsUsd ? (usdOf(target) ?? 0) : 0,
    });
    const holdFromOrg = (need: Amount): Promise<Hold> =>
      admission.admit(owner, caps && need.picoUsd > 0 ? { ...need, caps } : { ...need, picoUsd: 0 }, signal);
    const first = route.targets.find(({ whyDisabled }) => !whyDisabled);
    if (countsUsd && first) {
      if (usdOf(first) === undefined) throw unpriced(first);
      route = withTargets(route, (targets) => targets.filter((each) => each.whyDisabled || usdOf(each) !== undefined));
      // An org that has spent its cap is refused at once, and not one call at a time.
      if (caps && estimates.isBusy(first)) (await holdFromOrg(needOf(first))).release();
      const turn = estimates.takeTurn(first, call);
      if (turn) holds.push(await turn);
    }

    const need = dearest(route.targets.filter(({ whyDisabled }) => !whyDisabled).map(needOf));
    if (budget) {
      const queuedMs = performance.now();
      holds.push(await budget.hold(need, signal));
      waitedMs = performance.now() - queuedMs;
      route = withTargets(route, (targets) =>
        targets.map((each) => ({ ...each, whyUnaffordable: budget.whyUnaffordable(needOf(each)) })),
      );
    }
    holds.push(await holdFromOrg(need));
    return { call, route, holds, waitedMs };
  } catch (error) {
    return { route, holds, waitedMs, failure: toFailure(error, signal) };
  }
}

/** Counts what the call came to. */
export function settle({ estimates, budget }: Admitter, call: Call, outcome: Outcome): Amount {
  const { ending, attempts, costUsd, estimatedUsd } = outcome;
  const isPaid = ending.kind === 'answered' && !ending.cachedFrom;
  const charge = chargeOf({ costUsd, estimatedUsd, actions: isPaid ? ending.actions : 0 });
  estimates.noteAttempts(call, attempts, isPaid, charge.picoUsd);
  budget?.spend(charge);
  return charge;
}

function dearest(amounts: readonly Amount[]): Amount {
  const most = (unit: keyof Amount): number => amounts.reduce((highest, each) => Math.max(highest, each[unit]), 0);
  return { microActions: most('microActions'), picoUsd: most('picoUsd') };
}

function withTargets(route: Route, change: (targets: readonly Target[]) => Target[]): Route {
  return { ...route, targets: change(route.targets) as [Target, ...Target[]] };
}

function unpriced({ provider: { id } }: Target): DecisionError {
  const remedy = `Give the client prices: { ${formatPath([id])}: { costUsd } }.`;
  const message = `${id} has no price in dollars, so a cap or a budget could not count its calls. ${remedy}`;
  return new DecisionError('decision_rejected', message, { provider: id });
}
