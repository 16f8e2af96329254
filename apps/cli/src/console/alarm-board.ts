import type { DecisionClient } from '@decisions/sdk';
import { type QualityReport, quality } from '@decisions/sdk/quality';
import { html } from 'hono/html';
import { isSimulated } from '../describe/simulated';
import { type Content, named, notice, withCommas } from '../view/markup';
import { link } from './controls';
import { decisionNames } from './decision-names';

const FRESH_MS = 30_000;
/** After a slow check, the next waits this many times as long as it took. */
const REST_FACTOR = 10;
/** Pages wait for a check only this long after it began. */
const PATIENCE_MS = 1500;
/** A reviewer's next call waits for a check only if the last one took no longer than this. */
const QUICK_MS = 250;

/** Every decision's alarms, for the top of each page. A check reads the whole log, so pages share the latest one. */
export class AlarmBoard {
  readonly #client: DecisionClient;
  readonly #alarms = new Map<string, QualityReport['alarms']>();
  /** Why a decision could not be checked. Its last known alarms stand. */
  readonly #failures = new Map<string, string>();
  /** The decisions that have simulated answers. */
  #simulated: string[] = [];
  #listFailure: string | undefined;
  #isChecking = false;
  /** This console may have changed something since the latest check began. */
  #isStale = false;
  #tookMs = 0;
  #dueAtMs = 0;
  #wait: Promise<void> | undefined;

  constructor(client: DecisionClient) {
    this.#client = client;
  }

  /** Takes a report that a page has just made, so that the two agree. */
  record({ name, alarms }: QualityReport): void {
    this.#alarms.set(name, alarms);
    this.#failures.delete(name);
  }

  expire(): void {
    this.#isStale = true;
  }

  /** The decisions that have an alarm. */
  async ringing(isHurried = false): Promise<string[]> {
    const waits = !isHurried || this.#tookMs <= QUICK_MS;
    // A check that is under way may have missed the change.
    if (waits && this.#isStale) await this.#wait;
    if (!this.#isChecking && (Date.now() >= this.#dueAtMs || (waits && this.#isStale)))
      this.#wait = new Promise((resolve) => {
        setTimeout(resolve, PATIENCE_MS).unref();
        void this.#check().then(resolve);
      });
    if (waits) await this.#wait;
    return [...this.#alarms].filter(([, alarms]) => alarms.length > 0).map(([name]) => name);
  }

  /** Empty only when every decision was checked and none has an alarm or simulated answers. */
  async banner(isHurried = false): Promise<Content> {
    const links = (await this.ringing(isHurried)).map((name) => {
      const kinds = new Set(this.#alarms.get(name)?.map(({ kind }) => kind));
      return html`${link(named(name), 'decision', { name })} (${[...kinds].join(', ')})`;
    });
    const cause = this.#listFailure ?? [...this.#failures.values()][0];
    const unchecked =
      this.#listFailure === undefined && html` for ${withCommas([...this.#failures.keys()].map(named))}`;
    const notices = [
      links.length > 0 && notice(html`<b>Alarms:</b> ${withCommas(links)}`, 'alarm'),
      cause !== undefined && notice(html`<b>Alarms could not be checked${unchecked}.</b> ${cause}`, 'alarm'),
      (this.#isChecking || this.#isStale) &&
        notice(html`Alarms may be out of date, since their check has not caught up. ${link('Check now', 'decision')}`),
      this.#simulated.length > 0 &&
        notice(
          html`<b>Simulated:</b> ${named(this.#simulated.join(', '))}. Simulated answers say nothing about any model.`,
        ),
    ].filter(Boolean);
    return notices.length > 0 && html`<aside aria-label="Alarms">${notices}</aside>`;
  }

  async #check(): Promise<void> {
    const startMs = Date.now();
    this.#isChecking = true;
    this.#isStale = false;
    try {
      const names = await decisionNames(this.#client);
      this.#listFailure = undefined;
      for (const known of [this.#alarms, this.#failures])
        for (const name of known.keys()) if (!names.includes(name)) known.delete(name);
      const simulated: string[] = [];
      for (const name of names)
        await quality(this.#client, name).then(
          (report) => {
            this.record(report);
            if (report.groups.some(({ model }) => isSimulated(model ?? undefined))) simulated.push(name);
          },
          (error: Error) => this.#failures.set(name, error.message),
        );
      this.#simulated = simulated;
    } catch (error) {
      this.#listFailure = (error as Error).message;
    }
    this.#isChecking = false;
    this.#tookMs = Date.now() - startMs;
    this.#dueAtMs = Date.now() + Math.max(FRESH_MS, REST_FACTOR * this.#tookMs);
  }
}
