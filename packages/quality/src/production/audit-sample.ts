// The audits in the log that a definition can be calibrated on.
import type { ProviderRequest } from '@decisions/protocol';
import type { DecisionDefinition, Label, LogRow } from '@decisions/router';
import { hasShape, levelsInForce, shapesOf, withLevels, wordingOf } from '@decisions/router/internal';
import type { FindingTopic } from '../calibration/finding';
import type { Observation } from '../evaluation/repeats';
import { answersOf, isLiveAudit, type LoggedAnswer } from './answer';
import { type Draw, type Draws, drawFor, originOf, survivesThinning } from './draw';

type Audit = Observation & { readonly decisionId: string; readonly chance: number };

/** The audits of one question, as one provider and model answered it at their latest host. */
export class AuditSample {
  labelled: Audit[] = [];
  /** Unlabelled audits that are older than a labelled one, or that cannot be labelled. */
  passedOver: Audit[] = [];
  /** Where the labelled audits come from, as `originOf` names it. */
  readonly origins = new Set<string>();
  /** When the latest of the audits ended. */
  lastAt = '';
  topic: Omit<FindingTopic, 'maxError'>;

  readonly #stateOfEachShape: unknown[] = [];
  #backlog: Audit[] = [];

  constructor(topic: Omit<FindingTopic, 'maxError'>) {
    this.topic = { ...topic, shapes: [] };
  }

  /** Audits must come oldest first. */
  add({ row, certainty, verdict, label, unlabellable }: LoggedAnswer, { state: stateId, chance }: Draw): void {
    const { decisionId } = row;
    const observation = { decisionId, chance, stateId, answer: verdict as Label, certainty, label };
    this.lastAt = row.at;
    if (label === undefined) {
      (unlabellable ? this.passedOver : this.#backlog).push(observation);
      return;
    }
    for (const each of this.#backlog) this.passedOver.push(each);
    this.#backlog = [];
    this.labelled.push(observation);
    this.origins.add(originOf(row));
    const state = row.sample?.state;
    if (hasShape(state, this.topic.shapes ?? [])) return;
    this.#stateOfEachShape.push(state);
    this.topic = { ...this.topic, shapes: shapesOf(this.#stateOfEachShape) };
  }

  /** The guarantee is exact only for calls that had equal chances. This makes them so, and tells how many labels it drops. */
  thin(): number {
    const least = [...this.labelled, ...this.passedOver].reduce((low, { chance }) => Math.min(low, chance), 1);
    const survives = ({ decisionId, chance }: Audit): boolean => survivesThinning(decisionId, chance, least);
    const before = this.labelled.length;
    this.labelled = this.labelled.filter(survives);
    this.passedOver = this.passedOver.filter(survives);
    return before - this.labelled.length;
  }
}

/** `rows` must come oldest first. `leftOut` counts the labelled audits that are in no sample, by a reason that follows "because". */
export async function sampleAudits(
  definition: DecisionDefinition,
  rows: AsyncIterable<LogRow>,
  draws: Draws,
): Promise<{ samples: AuditSample[]; leftOut: Map<string, number> }> {
  const { questions, levelCalibration } = definition;
  const wordings = new Map(Object.entries(questions).map(([id, question]) => [id, wordingOf(question)]));
  const byHost = new Map<string, AuditSample>();
  const leftOut = new Map<string, number>();
  const leaveOut = (count: number, reason: string): void => {
    if (count > 0) leftOut.set(reason, (leftOut.get(reason) ?? 0) + count);
  };
  const latestByAnswerer = new Map<string, AuditSample>();

  for await (const row of rows) {
    if (!isLiveAudit(row)) continue;
    const { provider = '', model, sample: { source, state } = {} } = row;
    const draw = draws(row);
    const call = { request: { state, questions } as ProviderRequest, levelCalibration };
    const answerer = { provider, model, source };
    // The threshold is for this definition's levels, whichever cut points the call had.
    const answers = withLevels(row.answers ?? {}, call, answerer);
    for (const answer of answersOf({ ...row, answers })) {
      const { question, wording, verdict, label } = answer;
      if (verdict === undefined || !wordings.has(question)) continue;
      const labels = Number(label !== undefined);
      if (wording === undefined || wording !== wordings.get(question))
        leaveOut(labels, `they asked ${question} in other words`);
      else if (answer.taught) leaveOut(labels, `their labels of ${question} taught ${provider} or its cut points`);
      else if (model === undefined) leaveOut(labels, `${provider} did not say which model answered ${question}`);
      else {
        const cutPoints = levelsInForce(call, question, answerer)?.cutPoints;
        const key = JSON.stringify([question, provider, model, source, cutPoints]);
        const sample = byHost.get(key) ?? new AuditSample({ question, wording, provider, model, source, cutPoints });
        byHost.set(key, sample);
        // A definition holds one entry for each of these, so only one host can be calibrated.
        latestByAnswerer.set(JSON.stringify([question, provider, model]), sample);
        sample.add(answer, drawFor(answer, draw));
      }
    }
  }
  const samples = [...latestByAnswerer.values()];
  for (const { topic, labelled } of [...byHost.values()].filter((each) => !samples.includes(each)))
    leaveOut(
      labelled.length,
      `${topic.provider} answered ${topic.question} from another host, or under other cut points, than it last did`,
    );
  for (const sample of samples) {
    const reason = `${sample.topic.question} was audited at several rates, and a fair sample has the lowest throughout. A period with one rate loses none`;
    leaveOut(sample.thin(), reason);
  }
  return { samples, leftOut };
}
