import { LRUCache } from 'lru-cache';
import { createBreakers } from '../attempts/breakers';
import { createAdmission } from '../billing/admission';
import { CostEstimates } from '../billing/cost-estimates';
import { type Ledger, ledgerOf } from '../billing/ledger';
import { AnswerCache } from '../cache/answer-cache';
import { createCatalogue } from '../definitions/catalogue';
import { LogWriter } from '../log/writer';
import type { Owner } from '../model/owner';
import type { AnyProvider } from '../model/providers';
import { Shadows } from '../shadow/shadows';
import { hearErrorEvents } from '../store/error-events';
import { healthOf } from '../store/health';
import { memoryStore } from '../store/memory';
import type { DecisionCache, DecisionStore } from '../store/port';
import { createLapseNotice } from '../telemetry/lapse-notice';
import { createReport, type ErrorHandler } from '../telemetry/report';
import { type Tracer, traceRequest } from '../telemetry/tracing';

const MAX_LANES = 10_000;

export interface ServiceOptions {
  /** Keeps credits, the log, cached answers and named decisions. Default: bounded memory. */
  readonly store?: DecisionStore | undefined;
  /** Keeps cached answers in place of the store. Any Keyv instance will do. */
  readonly cache?: DecisionCache | undefined;
  /** Refuses an org that was never given credits, in place of serving it unmetered. Default: `false`. */
  readonly requireCredits?: boolean | undefined;
  /** Every tenant runs this owner's named decisions, unless it has published its own of that name. */
  readonly definitionsFrom?: Owner | undefined;
  /** Hears of store and cache faults and of lapsed calibrations, which do not fail calls. Default: a warning on the console. */
  readonly onError?: ErrorHandler | undefined;
  /** An OpenTelemetry tracer, which gets a span for each call and each attempt. */
  readonly tracer?: Tracer | undefined;
}

/** What a client shares with every client that `for()` makes from it. */
export type Services = Readonly<ReturnType<typeof createServices>>;

export function createServices(providers: readonly AnyProvider[], options: ServiceOptions) {
  const { store = memoryStore(), cache = store.cache, requireCredits = false, tracer } = options;
  const report = createReport(options.onError);
  hearErrorEvents(store, (error) => report('The store failed in the background', error));
  const ledger = ledgerOf(store);
  const admission = createAdmission(store, report, requireCredits);
  const lanes = new LRUCache<string, object>({ maxSize: MAX_LANES, sizeCalculation: () => 1, memoMethod: () => ({}) });
  const owe: Ledger['owe'] = (org, charge, sign) => ledger.owe(org, charge, sign);
  return {
    store,
    report,
    estimates: new CostEstimates(),
    ledger,
    admission,
    cache: new AnswerCache(cache, store, report),
    breakers: createBreakers(providers),
    writer: new LogWriter({ store, health: healthOf(store).writes, report, owe, onCharged: admission.charged }),
    catalogue: createCatalogue(store, report, options.definitionsFrom !== undefined),
    tellOfLapse: createLapseNotice(report),
    shadows: new Shadows(providers),
    tracer,
    trace: tracer && traceRequest.bind(undefined, tracer),
    callsInFlight: new Set<Promise<unknown>>(),
    /** An org's lane in every queue. */
    laneOf: (org: string): object => lanes.memo(org),
  };
}

/** Waits only for the work that there is now, so that it ends under any traffic. */
export async function closeServices({ callsInFlight, shadows, writer, ledger, store }: Services): Promise<void> {
  // The connections stay open while newer calls use them.
  const release = async (): Promise<unknown> => callsInFlight.size === 0 && store.close();
  await Promise.allSettled(callsInFlight);
  await shadows.finish();
  await writer.flush().catch(async (unwritten: unknown) => {
    await release().catch(() => {});
    throw unwritten;
  });
  await ledger.flush();
  await release();
}
