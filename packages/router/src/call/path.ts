// The path of every call: resolve, route, admit, cache, execute, present, record. Billing depends on this order.

import { waitUnlessAborted } from '@decisions/protocol/internal';
import type { DefinitionSource } from '../definitions/find-definition';
import { isNothing, NOTHING } from '../model/money';
import type { CallRecord } from '../model/record';
import { preciseNow } from '../store/erasure-marks';
import { type Tracer, traceCall } from '../telemetry/tracing';
import { type Admitted, type Admitter, admit, settle } from './admit';
import { type Answerer, answer } from './answer';
import { CallDeadline } from './call-deadline';
import { newDecisionId } from './decision-id';
import { type Recorder, recordCall } from './record-call';
import { type CallInput, resolve } from './resolve';

/** The services of each step. A caller can put its own in the place of some, or add a `pace` and a `budget`. */
export interface Path extends Admitter, Answerer, Recorder {
  readonly definitions: DefinitionSource;
  readonly tracer: Tracer | undefined;
  /** For a call that follows from an earlier one: when the state was handed over, and fields for its row. */
  readonly origin?: Pick<CallRecord, 'askedAtMs' | 'tags'> | undefined;
}

/** Makes one call and records it. A failure is part of the record, so this never rejects. */
export function decide(path: Path, input: CallInput): Promise<CallRecord> {
  const decisionId = newDecisionId(Date.now());
  if (!path.tracer) return followPath(path, decisionId, input);
  return traceCall(path.tracer, path.owner, decisionId, () => followPath(path, decisionId, input));
}

async function followPath(path: Path, decisionId: string, input: CallInput): Promise<CallRecord> {
  const { owner, rules, definitions, origin, pace } = path;
  const startedMs = performance.now();
  const askedAtMs = origin?.askedAtMs ?? preciseNow();

  const deadline = new CallDeadline();
  const { tags, signal, call, failure } = await resolve(rules, definitions, input, deadline);
  const admitted: Admitted = call ? await admit(path, call) : { failure, holds: [], waitedMs: 0 };
  const outcome = deadline.explain(
    admitted.failure
      ? { ending: admitted.failure, attempts: [], rule: admitted.route?.rule, wasNotAdmitted: admitted.route && true }
      : await answer(path, decisionId, admitted.call, admitted.route),
  );
  const charge = call ? settle(path, call, outcome) : NOTHING;

  const waitedMs = admitted.waitedMs + (pace?.waitedMs ?? 0);
  const record: CallRecord = {
    decisionId,
    owner,
    tags: origin ? { ...tags, ...origin.tags } : tags,
    askedAtMs,
    call,
    outcome,
    draw: call?.review || call?.stored ? Math.random() : 1,
    durationMs: Math.max(performance.now() - startedMs - waitedMs, 0),
  };
  const recorded = recordCall(path, record, origin !== undefined);
  // A hold must last until the balance shows the charge.
  const release = (): void => admitted.holds.forEach((hold) => void hold.release());
  if (isNothing(charge)) release();
  else void recorded.then(release);
  await waitUnlessAborted(recorded, signal);
  deadline.clear();
  return record;
}
