import { DecisionError } from '@decisions/protocol';
import { counted, type ProviderQuestions } from '@decisions/protocol/internal';
import { type DecisionDefinition, type DecisionQuestions, defineDecision } from '@decisions/router';
import { type CalibrationResult, calibrateOn } from '../calibration/calibrate';
import { checkTarget, DEFAULT_MAX_ERROR } from '../calibration/finding';
import { type AuditSample, sampleAudits } from './audit-sample';
import { drawsOf, originOf } from './draw';
import { type LogReader, periodOf, type QualityOptions, readWhole, wholePartOf } from './period';

export interface LogCalibrationOptions extends QualityOptions {
  /** The error to stay under, among kept answers. Between 0 and 1; default 0.05. */
  readonly maxError?: number | undefined;
  /** Of a stored name. The default is the current one. */
  readonly version?: number | undefined;
}

/**
 * Does what `calibrate` does, on the labelled audits in the agent's log. It asks no provider, and stores nothing.
 * `warnings` tell of every label that was left out and of whatever makes the sample doubtful.
 */
export async function calibrateFromLog<
  Questions extends ProviderQuestions = DecisionQuestions,
  Pinned extends string = string,
>(
  client: LogReader,
  decision: string | DecisionDefinition<Questions, Pinned>,
  { maxError = DEFAULT_MAX_ERROR, version, ...options }: LogCalibrationOptions = {},
): Promise<Omit<CalibrationResult<DecisionDefinition<Questions, Pinned>>, 'evaluations'>> {
  checkTarget('maxError', maxError);
  const { definition, origin } = await resolve(client, decision as string | DecisionDefinition, version);
  const period = periodOf(definition.name, options);
  const { samples, exclusions } = await readWhole(client.logs, definition.name, async (completeSince) => {
    const { part, isShortened } = wholePartOf(period, completeSince);
    const draws = drawsOf(await client.logs.answers(part));
    const { samples, leftOut } = await sampleAudits(definition, client.reviews.rows('audits', part), draws);
    const exclusions = [...leftOut].map(
      ([reason, count]) => `Left out ${counted(count, 'labelled audit')}, because ${reason}.`,
    );
    if (isShortened)
      exclusions.unshift(
        `Left out the calls before ${completeSince?.toISOString()}, because some were pruned or evicted, and the rest are no fair sample.`,
      );
    return { samples, exclusions };
  });
  const usable = samples
    .filter(({ labelled }) => labelled.length > 0)
    .map((sample) => ({
      topic: { ...sample.topic, maxError },
      observations: [...sample.labelled, ...sample.passedOver],
      doubts: doubtsAbout(sample, samples, origin),
    }));
  if (usable.length === 0) {
    const problem = `The log has no labelled audits to calibrate "${definition.name}" on.`;
    const advice = 'Run it with review.auditRate above 0, and label the audits of new states.';
    throw new DecisionError('decision_rejected', [problem, ...exclusions, advice].join(' '));
  }
  const skipped = Object.keys(definition.questions)
    .filter((id) => !usable.some(({ topic }) => topic.question === id))
    .map((id) => `No audit of ${id} in this wording has a label that counts, so it was not calibrated.`);
  return calibrateOn(definition, usable, [...exclusions, ...skipped]);
}

async function resolve(
  { definitions }: LogReader,
  decision: string | DecisionDefinition,
  version: number | undefined,
): Promise<{ definition: DecisionDefinition; origin: string }> {
  if (typeof decision !== 'string') {
    if (version !== undefined) throw new DecisionError('decision_invalid', 'options.version needs a stored name.');
    return { definition: defineDecision(decision) as DecisionDefinition, origin: originOf({}) };
  }
  const { definition, version: decisionVersion, from } = await definitions.get(decision, version);
  return { definition, origin: originOf({ decisionVersion, ...(from && { sharedDefinition: true }) }) };
}

function doubtsAbout(sample: AuditSample, all: readonly AuditSample[], origin: string): string[] {
  const { question, provider, model, shapes = [] } = sample.topic;
  const who = `${question} by ${provider} (${model})`;
  const otherOrigins = [...sample.origins].filter((each) => each !== origin);
  const successor = all.find(
    ({ topic, lastAt }) => topic.question === question && topic.provider === provider && lastAt > sample.lastAt,
  );
  return [
    sample.passedOver.length > 0 &&
      `${sample.passedOver.length} audits of ${who} have no label though later ones do, or cannot be labelled, so they count against every threshold. Label the oldest audits first, or choose a period without them.`,
    otherOrigins.length > 0 &&
      `The labels of ${who} include calls to ${otherOrigins.join(' and ')}, with the same wording. If those had other traffic, choose a period without them.`,
    successor &&
      `${provider} has since answered ${question} with ${successor.topic.model}, to which a threshold for ${model} does not apply.`,
    shapes.length > 1 &&
      `The labels of ${who} mix states of ${shapes.length} shapes. The guarantee holds for that mix, and not for each shape.`,
  ].filter((doubt) => typeof doubt === 'string');
}
