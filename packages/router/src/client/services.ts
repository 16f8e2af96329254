import { type AnswerCache, createAnswerCache } from '../cache/answer-cache';
import { type Admission, createAdmission } from '../ledger/admission';
import { type PriceList, type PriceOverrides, priceList } from '../ledger/price';
import { createRecorder, type Recorder } from '../log/recorder';
import { type Catalogue, createCatalogue } from '../named/catalogue';
import { type Breakers, createBreakers } from '../routing/breakers';
import type { AnyProvider } from '../routing/providers';
import { memoryStore } from '../store/memory';
import type { DecisionCache, DecisionStore } from '../store/port';
import { createReport, type ErrorHandler, type Report } from '../telemetry/report';
import type { Tracer } from '../telemetry/tracing';

export interface ServiceOptions<Id extends string = string> {
  /** Keeps credits, the log, cached answers and named decisions. Default: bounded memory. */
  readonly store?: DecisionStore | undefined;
  /** Keeps cached answers in place of the store. Any Keyv instance will do. */
  readonly cache?: DecisionCache | undefined;
  readonly prices?: PriceOverrides<Id> | undefined;
  /** Hears of store and cache faults, which do not fail calls. Default: a warning on the console. */
  readonly onError?: ErrorHandler | undefined;
  /** An OpenTelemetry tracer, which gets a span for each call and each attempt. */
  readonly tracer?: Tracer | undefined;
}

/** What a client shares with every client that `for()` makes from it. */
export interface Services {
  readonly store: DecisionStore;
  readonly report: Report;
  readonly admission: Admission;
  readonly cache: AnswerCache;
  readonly breakers: Breakers;
  readonly priceOf: PriceList;
  readonly recorder: Recorder;
  readonly catalogue: Catalogue;
  readonly tracer: Tracer | undefined;
  readonly callsInFlight: Set<Promise<unknown>>;
}

export function createServices(providers: readonly AnyProvider[], options: ServiceOptions): Services {
  const { store = memoryStore(), cache = store.cache } = options;
  const report = createReport(options.onError);
  const admission = createAdmission(store, report);
  return {
    store,
    report,
    admission,
    cache: createAnswerCache(cache, report),
    breakers: createBreakers(providers),
    priceOf: priceList(providers, options.prices),
    recorder: createRecorder(store, admission, report),
    catalogue: createCatalogue(store, report),
    tracer: options.tracer,
    callsInFlight: new Set(),
  };
}

export async function closeServices({ callsInFlight, recorder, store }: Services): Promise<void> {
  await Promise.allSettled(callsInFlight);
  await recorder.flush();
  await store.close();
}
