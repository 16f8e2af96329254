import { chooseRoute } from '../attempts/route';
import type { Admission } from '../billing/admission';
import type { Budget } from '../billing/budget';
import type { Hold } from '../billing/hold-queue';
import { dearestPrice, type PriceList } from '../billing/price';
import type { Call } from '../model/call';
import type { Owner } from '../model/owner';
import type { Failure } from '../model/record';
import type { Route } from '../model/route';
import type { RequestRules } from '../request/to-call';
import { toFailure } from './to-failure';

export interface Admitter {
  readonly owner: Owner;
  readonly rules: RequestRules;
  readonly priceOf: PriceList;
  readonly admission: Pick<Admission, 'admit'>;
  readonly budget?: Budget | undefined;
}

/** `holds` are released once the charge is counted, also after a failure. `waitedMs` is the wait for the budget. */
export type Admitted = { readonly holds: readonly Hold[]; readonly waitedMs: number } & (
  | { readonly call: Call; readonly route: Route; readonly failure?: undefined }
  | { readonly route?: Route | undefined; readonly failure: Failure }
);

/** Routes the call, and holds the most that it could cost: from its budget, and then from the org's credits. */
export async function admit({ owner, rules, priceOf, admission, budget }: Admitter, call: Call): Promise<Admitted> {
  const { signal } = call;
  const holds: Hold[] = [];
  let waitedMs = 0;
  let route: Route | undefined;
  try {
    route = chooseRoute(call, rules.providers, rules.policy);
    const price = dearestPrice(priceOf, route);
    if (budget) {
      const queuedMs = performance.now();
      holds.push(await budget.hold(price, signal));
      waitedMs = performance.now() - queuedMs;
    }
    holds.push(await admission.admit(owner, price, signal));
    return { call, route: budget?.restrict(route, priceOf) ?? route, holds, waitedMs };
  } catch (error) {
    return { route, holds, waitedMs, failure: toFailure(error, signal) };
  }
}
