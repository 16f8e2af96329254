// Which wordings, models and thresholds are in use. Evidence and alarms follow those, and not a version's number.
import { withoutUndefined } from '@decisions/protocol/internal';
import type { Calibration, LevelCalibration, Threshold } from '@decisions/router';
import { areSameCutPoints, DAY_MS, wordingOf } from '@decisions/router/internal';
import { haveSameAnswerer } from '../calibration/finding';
import { type LoggedAnswer, memberOf, thresholdKeyOf } from './answer';
import { ErrorWatch } from './error-watch';
import type { Group } from './group';
import type { StoredVersion } from './versions';

/** What the current version does not vouch for is out of use once the decision has run for this many days without it. */
const DAYS_WITHOUT = 7;

/** A group in use. */
export interface Use {
  readonly group: Group;
  /** It stands for the current version, and not for a handle. */
  readonly isStored: boolean;
  /** Those in force, by `thresholdKeyOf`. */
  readonly thresholds: ReadonlyMap<string, Threshold | undefined>;
}

export class InUse {
  /** Those of the current version first. */
  readonly uses: Use[] = [];
  /** Every group, in use or not, the most recently used first. */
  readonly groups: readonly Group[];

  readonly #current: StoredVersion | undefined;
  /** The start of the period in which something must have answered to be in use. */
  readonly #recentSinceMs: number;
  readonly #byAnswerer = new Map<string, Use[]>();
  readonly #watches = new Map<string, ErrorWatch>();
  readonly #wordings = new Set<string>();

  constructor(groups: readonly Group[], current: StoredVersion | undefined) {
    this.groups = groups;
    this.#current = current;
    const days = [...new Set(groups.flatMap(({ totals }) => totals.map(({ day }) => day)))].sort((a, b) => b - a);
    this.#recentSinceMs = (days[DAYS_WITHOUT] ?? -Infinity) * DAY_MS;

    const own = groups.filter((group) => this.isCurrent(group));
    for (const group of own)
      this.#add(
        group,
        true,
        group.totals.map(({ threshold }) => threshold),
      );
    const others = groups.filter(
      (group) => !own.includes(group) && this.#isRecent(group.last) && !this.#isReplaced(group),
    );
    const handles = new Set(others.filter((group) => this.#isRunningHandle(group)));
    // Until the current version has been answered by a model, the last group that was just like it stands in.
    for (const group of others) {
      if (handles.has(group) || this.#usesLike(group).length > 0) continue;
      const thresholds = this.#keptByCurrent(group, own.length > 0);
      if (thresholds.length > 0) this.#add(group, true, thresholds);
    }
    for (const group of handles) this.#add(group, false, this.#presentThresholds(group));
    for (const [id, question] of Object.entries(current?.definition.questions ?? {}))
      this.#wordings.add(`${wordingOf(question)} ${id}`);
  }

  get watches(): ErrorWatch[] {
    return [...this.#watches.values()];
  }

  isCurrent(group: Group): boolean {
    if (!this.#current) return this.#isRunningShared(group);
    return group.topic.version === this.#current.version && group.shared === (this.#current.from !== undefined);
  }

  /** Whether the question is still asked in these words. */
  asks({ question, wording }: LoggedAnswer): boolean {
    return this.#wordings.has(`${wording} ${question}`);
  }

  /** The uses for which this group's answers under this threshold are evidence. */
  usesOf(group: Group, threshold: Threshold | undefined): Use[] {
    const key = thresholdKeyOf(threshold);
    return this.#usesLike(group).filter(({ thresholds }) => thresholds.has(key));
  }

  watchOf(group: Group, threshold: Threshold | undefined): ErrorWatch | undefined {
    return this.#watches.get(watchKeyOf(group, threshold));
  }

  #add(group: Group, isStored: boolean, thresholds: readonly (Threshold | undefined)[]): void {
    const use = { group, isStored, thresholds: new Map(thresholds.map((each) => [thresholdKeyOf(each), each])) };
    this.uses.push(use);
    this.#byAnswerer.set(group.answerer, [...this.#usesLike(group), use]);
    this.#wordings.add(`${group.last.wording} ${group.topic.question}`);
    for (const threshold of thresholds) {
      const key = watchKeyOf(group, threshold);
      if (threshold?.maxError !== undefined && !this.#watches.has(key))
        this.#watches.set(key, new ErrorWatch(group, threshold.maxError));
    }
  }

  #usesLike(group: Group): readonly Use[] {
    return this.#byAnswerer.get(group.answerer) ?? [];
  }

  #isRecent({ lastAtMs }: { readonly lastAtMs: number }): boolean {
    return lastAtMs >= this.#recentSinceMs;
  }

  /** A reader without `definitionsFrom` cannot ask which shared version is current, so the log has to show it. */
  #isRunningShared({ shared, topic }: Group): boolean {
    if (!shared) return false;
    const version = topic.version ?? 0;
    const latest = this.groups.find((other) => other.shared && (other.topic.version ?? 0) >= version) as Group;
    return latest.topic.version === version && this.#isRecent(latest.last);
  }

  #isRunningHandle({ topic, last }: Group): boolean {
    return topic.version === null && (!this.#current || last.lastAtMs > Date.parse(this.#current.pushedAt));
  }

  /** Its provider has since answered the same words with another model, which was calibrated for them. */
  #isReplaced({ topic, last }: Group): boolean {
    if (last.threshold?.maxError === undefined || last.threshold.lapsed === 'wording') return false;
    return this.groups.some(
      ({ topic: other, last: later }) =>
        later.lastAtMs > last.lastAtMs &&
        later.wording === last.wording &&
        other.question === topic.question &&
        other.provider === topic.provider &&
        other.model !== topic.model &&
        holds(later.threshold),
    );
  }

  /** A handle's last calibration stands until another is used. A draft with none, or a call on which it lapsed, leaves it. */
  #presentThresholds({ totals, last }: Group): (Threshold | undefined)[] {
    const newestFirst = totals.filter((each) => this.#isRecent(each)).reverse();
    const withTarget = newestFirst.find(({ threshold }) => threshold?.maxError !== undefined);
    const holding = newestFirst.find(({ threshold }) => holds(threshold));
    return [last, withTarget ?? last, holding ?? last].map(({ threshold }) => threshold);
  }

  /** The thresholds of an earlier group that the current version would give the same model. */
  #keptByCurrent({ topic, totals, last }: Group, hasCalls: boolean): Threshold[] {
    const { questions, calibration = [], levelCalibration, provider = 'auto', model } = this.#current?.definition ?? {};
    const question = memberOf(questions, topic.question);
    if (!question || wordingOf(question) !== last.wording) return [];
    // `model` may be an alias of the one that answered, which only a call can show.
    if (![topic.provider, 'auto'].includes(provider) || (hasCalls && model && model !== topic.model)) return [];
    const saved = calibration.filter((entry) => entry.question === topic.question);
    const isOfGroup = (each: Calibration | LevelCalibration): boolean =>
      haveSameAnswerer(each, topic) && each.wording === last.wording;
    const entry = saved.find(isOfGroup);
    const cutPoints = levelCalibration?.find(isOfGroup)?.cutPoints;
    return totals.flatMap(({ threshold }): Threshold[] => {
      if (!areSameCutPoints(threshold?.cutPoints, cutPoints)) return [];
      if (!entry || !areSameCutPoints(entry.cutPoints, cutPoints))
        return threshold?.lapsed && saved.length > 0 ? [threshold] : [];
      if (threshold?.threshold !== entry.threshold || threshold.lapsed) return [];
      const { maxError, coverage } = entry;
      return [withoutUndefined({ threshold: entry.threshold, maxError, coverage, cutPoints })];
    });
  }
}

function holds(threshold: Threshold | undefined): boolean {
  return threshold?.maxError !== undefined && !threshold.lapsed;
}

function watchKeyOf({ answerer }: Group, threshold: Threshold | undefined): string {
  return `${answerer} ${thresholdKeyOf(threshold)}`;
}
