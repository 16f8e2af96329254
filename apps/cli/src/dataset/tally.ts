import type { DecisionError, DecisionResult } from '@decisions/sdk';
import { toActions, toMicro } from '@decisions/sdk/internal';
import { dollars } from '../terminal/output';

/** What a run of calls has cost so far. */
export class Tally {
  calls = 0;
  cached = 0;
  failed = 0;
  fellBack = 0;
  firstError: DecisionError | undefined;
  firstFallback: DecisionResult['fallback'];
  /** Absent once any answer's cost is unknown. */
  costUsd: number | undefined = 0;
  #microActions = 0;
  readonly #startedMs: number = performance.now();

  get actions(): number {
    return toActions(this.#microActions);
  }

  add({ result, error }: { result?: DecisionResult | undefined; error?: DecisionError | undefined }): void {
    this.calls++;
    if (!result) {
      this.failed++;
      this.firstError ??= error;
      return;
    }
    this.fellBack += Number(result.fallback !== undefined);
    this.firstFallback ??= result.fallback;
    this.cached += Number(result.cached);
    this.#microActions += toMicro(result.actions);
    this.costUsd =
      this.costUsd === undefined || result.costUsd === undefined ? undefined : this.costUsd + result.costUsd;
  }

  describe(): string {
    const rate = (1000 * this.calls) / (performance.now() - this.#startedMs);
    const counts = [this.cached > 0 && `${this.cached} cached`, this.failed > 0 && `${this.failed} failed`].filter(
      Boolean,
    );
    return [
      `${rate.toFixed(1)} a second`,
      ...counts,
      `${this.actions} actions`,
      `provider's cost ${dollars(this.costUsd)}`,
    ].join(', ');
  }
}
