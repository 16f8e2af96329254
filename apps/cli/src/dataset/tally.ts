import type { BatchItem, DecisionError, DecisionResult } from '@decisions/sdk';
import { toActions, toMicro, toPico, toUsd } from '@decisions/sdk/internal';
import { dollars } from '../terminal/output';

/** What a run of calls has cost so far. */
export class Tally {
  calls = 0;
  cached = 0;
  failed = 0;
  fellBack = 0;
  firstError: DecisionError | undefined;
  firstFallback: DecisionResult['fallback'];
  #picoUsd = 0;
  #isPriced = true;
  #microActions = 0;
  readonly #startedMs: number = performance.now();

  get actions(): number {
    return toActions(this.#microActions);
  }

  /** Absent once any answer's cost is unknown. */
  get costUsd(): number | undefined {
    return this.#isPriced ? toUsd(this.#picoUsd) : undefined;
  }

  add({ result, error, charge }: BatchItem): void {
    this.calls++;
    this.#microActions += toMicro(charge.actions);
    this.#picoUsd += toPico(charge.usd);
    if (!result) {
      this.failed++;
      this.firstError ??= error;
      return;
    }
    this.fellBack += Number(result.fallback !== undefined);
    this.firstFallback ??= result.fallback;
    this.cached += Number(result.cached);
    this.#isPriced &&= result.costUsd !== undefined;
  }

  describe(): string {
    const rate = (1000 * this.calls) / (performance.now() - this.#startedMs);
    const cached = this.cached > 0 ? `${this.cached} cached, ` : '';
    const failed = this.failed > 0 ? `${this.failed} failed, ` : '';
    return `${rate.toFixed(1)} a second, ${cached}${failed}${this.actions} actions, provider's cost ${dollars(this.costUsd)}`;
  }
}
