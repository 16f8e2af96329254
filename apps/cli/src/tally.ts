import type { DecisionError, DecisionResult } from '@decisions/sdk';
import { dollars } from './output';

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
    return this.#microActions / 1e6;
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
    this.#microActions += Math.round(result.actions * 1e6);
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
