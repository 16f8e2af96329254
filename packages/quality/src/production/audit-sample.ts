// The audits in the log that a definition can be calibrated on.
import { sha256 } from '@decisions/protocol/internal';
import type { DecisionDefinition, Label, LogRow } from '@decisions/router';
import { hasShape, shapesOf, wordingOf } from '@decisions/router/internal';
import type { FindingTopic } from '../calibration/finding';
import { type Observation, stateKeyOf } from '../evaluation/repeats';
import { answersOf, isLiveAudit, type LoggedAnswer } from './answer';

/** The audits of one question, as one provider and model answered it at their latest host. */
export class AuditSample {
  readonly labelled: Observation[] = [];
  /** Unlabelled audits that are older than a labelled one. */
  readonly passedOver: Observation[] = [];
  /** Where the labelled audits come from, as `originOf` names it. */
  readonly origins = new Set<string>();
  /** When the latest of the audits ended. */
  lastAt = '';

  readonly #topic: Omit<FindingTopic, 'maxError'>;
  readonly #stateOfEachShape: unknown[] = [];
  #shapes: string[] = [];
  #backlog: Observation[] = [];

  constructor(topic: Omit<FindingTopic, 'maxError'>) {
    this.#topic = topic;
  }

  get topic(): Omit<FindingTopic, 'maxError'> {
    return { ...this.#topic, shapes: this.#shapes };
  }

  get observations(): Observation[] {
    return [...this.labelled, ...this.passedOver];
  }

  /** Audits must come oldest first. */
  add({ row, certainty, verdict, label }: LoggedAnswer, stateKey: string): void {
    const observation = { stateKey, answer: verdict as Label, certainty, label };
    this.lastAt = row.at;
    if (label === undefined) {
      this.#backlog.push(observation);
      return;
    }
    for (const each of this.#backlog) this.passedOver.push(each);
    this.#backlog = [];
    this.labelled.push(observation);
    this.origins.add(originOf(row));
    const state = row.sample?.state;
    if (hasShape(state, this.#shapes)) return;
    this.#stateOfEachShape.push(state);
    this.#shapes = shapesOf(this.#stateOfEachShape);
  }
}

export interface AuditSamples {
  readonly samples: readonly AuditSample[];
  /** Labelled audits that are in no sample, by the reason. Each reason follows "because". */
  readonly leftOut: ReadonlyMap<string, number>;
}

/** `rows` must come oldest first. */
export async function sampleAudits(definition: DecisionDefinition, rows: AsyncIterable<LogRow>): Promise<AuditSamples> {
  const wordings = new Map(Object.entries(definition.questions).map(([id, question]) => [id, wordingOf(question)]));
  const byHost = new Map<string, AuditSample>();
  const leftOut = new Map<string, number>();
  const leaveOut = (count: number, reason: string): void => {
    if (count > 0) leftOut.set(reason, (leftOut.get(reason) ?? 0) + count);
  };
  const latestByAnswerer = new Map<string, AuditSample>();

  for await (const row of rows) {
    if (!isLiveAudit(row)) continue;
    const { provider = '', model, sample: { source } = {} } = row;
    const stateKey = await loggedStateKey(row);
    for (const answer of answersOf(row)) {
      const { question, wording, verdict, label } = answer;
      if (verdict === undefined || !wordings.has(question)) continue;
      const labels = Number(label !== undefined);
      if (wording === undefined || wording !== wordings.get(question))
        leaveOut(labels, `they asked ${question} in other words`);
      else if (model === undefined) leaveOut(labels, `${provider} did not say which model answered ${question}`);
      else {
        const key = JSON.stringify([question, provider, model, source]);
        const sample = byHost.get(key) ?? new AuditSample({ question, wording, provider, model, source });
        byHost.set(key, sample);
        // A definition holds one entry for each of these, so only one host can be calibrated.
        latestByAnswerer.set(JSON.stringify([question, provider, model]), sample);
        sample.add(answer, stateKey);
      }
    }
  }
  const samples = [...latestByAnswerer.values()];
  for (const { topic, labelled } of [...byHost.values()].filter((each) => !samples.includes(each)))
    leaveOut(labelled.length, `${topic.provider} answered ${topic.question} from another host than it last did`);
  return { samples, leftOut };
}

/** A digest, so that a long log's states are not all held. Images are not logged, so only the cache can tell their repeats. */
async function loggedStateKey({ sample, cachedFrom, decisionId }: LogRow): Promise<string> {
  return sample && !sample.images ? sha256(stateKeyOf(sample.state)) : (cachedFrom ?? decisionId);
}

export function originOf({
  decisionVersion,
  sharedDefinition,
}: Pick<LogRow, 'decisionVersion' | 'sharedDefinition'>): string {
  if (decisionVersion === undefined) return 'a decision that was not stored';
  return `${sharedDefinition ? 'shared ' : ''}version ${decisionVersion}`;
}
