import { type AnswerCache, createAnswerCache } from '../cache/answer-cache';
import { type Admission, createAdmission } from '../ledger/admission';
import { type Ledger, ledgerOf } from '../ledger/ledger';
import { createRecorder, type Recorder } from '../log/recorder';
import type { LogRow } from '../log/row';
import { type Catalogue, createCatalogue } from '../named/catalogue';
import { createLapseNotice, type LapseNotice } from '../named/lapse-notice';
import { type Breakers, createBreakers } from '../routing/breakers';
import type { AnyProvider } from '../routing/providers';
import { ShadowQueue } from '../shadow/shadow-queue';
import { memoryStore } from '../store/memory';
import type { DecisionCache, DecisionStore, Owner } from '../store/port';
import { createReport, type ErrorHandler, type Report } from '../telemetry/report';
import type { Tracer } from '../telemetry/tracing';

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
export interface Services {
  readonly store: DecisionStore;
  readonly report: Report;
  readonly ledger: Ledger;
  readonly admission: Admission;
  readonly cache: AnswerCache;
  readonly breakers: Breakers;
  readonly recorder: Recorder;
  readonly catalogue: Catalogue;
  readonly tellOfLapse: LapseNotice;
  readonly shadows: ShadowQueue;
  /** Shadows have their own, so that they never change where a live call goes. */
  readonly shadowBreakers: Breakers;
  readonly tracer: Tracer | undefined;
  readonly callsInFlight: Set<CallInFlight>;
}

export interface CallInFlight {
  ended?: Promise<unknown>;
  /** Erasures that came while it ran, and must reach its row. */
  readonly rewrites: ((row: LogRow) => LogRow)[];
}

export function rewritten({ rewrites }: CallInFlight, row: LogRow): LogRow {
  return rewrites.reduce((each, rewrite) => rewrite(each), row);
}

export function createServices(providers: readonly AnyProvider[], options: ServiceOptions): Services {
  const { store = memoryStore(), cache = store.cache } = options;
  const report = createReport(options.onError);
  const ledger = ledgerOf(store);
  const admission = createAdmission(ledger, report, options.requireCredits ?? false);
  return {
    store,
    report,
    ledger,
    admission,
    cache: createAnswerCache(cache, store.cache, report),
    breakers: createBreakers(providers),
    recorder: createRecorder({ store, ledger, admission, report }),
    catalogue: createCatalogue(store, report, options.definitionsFrom !== undefined),
    tellOfLapse: createLapseNotice(report),
    shadows: new ShadowQueue(),
    shadowBreakers: createBreakers(providers),
    tracer: options.tracer,
    callsInFlight: new Set(),
  };
}

export async function closeServices({ callsInFlight, shadows, recorder, ledger, store }: Services): Promise<void> {
  await Promise.allSettled([...callsInFlight].map(({ ended }) => ended));
  await shadows.finish();
  await recorder.flush();
  await ledger.flush();
  await store.close();
}
