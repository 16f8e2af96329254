import type { OddsQuestion, ProviderQuestion, ScoreQuestion } from '@decisions/protocol';
import { formatPath, namedPart, sum } from '@decisions/protocol/internal';
import type { Answer, Answerer } from './answerer';
import type { EntailmentModel } from './entailment-model';
import { levelHypotheses, oddsHypotheses } from './hypotheses';
import { softmax, toAnswer } from './probabilities';
import { readableText } from './readable-text';
import { countWithinLimit } from './text-limit';

// These turn log-odds into probabilities. They were chosen, as round values, on the sets that measure-local.ts scores.
/** The model seldom finds that a text implies "No.", so support for a yes is the better evidence. */
const YES_WEIGHT = 2;
/** The model is too strict about statements: it wants them spelled out in the text. */
const HEAD_START = 3;
const ODDS_SCALE = 3;
const LEVEL_SCALE = 1.5;

/** Past about this many tokens a larger batch is no faster, takes more memory, and delays an abort. */
const BATCH_TOKENS = 256;
const MAX_REMEMBERED = 2000;

/** Gives the log-odds that a hypothesis follows from some premise. */
type Judge = (hypothesis: string) => number;

/** A question as hypotheses to test, and the way from their log-odds to an answer. */
interface Reading {
  readonly hypotheses: readonly string[];
  /** `answer` also needs their log-odds on an empty state. */
  readonly needsBaseline?: boolean;
  answer(onState: Judge, onEmptyState: Judge): Answer;
}

/** Answers by whether the state implies each possible answer. */
export function answerByEntailment(model: EntailmentModel): Answerer {
  // Keyed by all of a question's hypotheses, so that what was asked before cannot change their batches. No state is kept.
  const baselines = new Map<string, Judge>();

  async function judge(premise: string, hypotheses: readonly string[], signal: AbortSignal): Promise<Judge> {
    // A batch holds only one question's pairs: with other padding, rounding would let one question change another.
    const size = Math.ceil(
      BATCH_TOKENS / (model.countTokens(premise) + Math.max(0, ...hypotheses.map(model.countTokens))),
    );
    const logOdds: number[] = [];
    for (let start = 0; start < hypotheses.length; start += size) {
      signal.throwIfAborted();
      logOdds.push(...(await model.logOdds(premise, hypotheses.slice(start, start + size))));
    }
    return (hypothesis) => logOdds[hypotheses.indexOf(hypothesis)] as number;
  }

  async function baseline(hypotheses: readonly string[], signal: AbortSignal): Promise<Judge> {
    const key = JSON.stringify(hypotheses);
    const found = baselines.get(key) ?? (await judge('', hypotheses, signal));
    if (baselines.size >= MAX_REMEMBERED) baselines.clear();
    baselines.set(key, found);
    return found;
  }

  return async (asked, signal) => {
    const readings = Object.entries(asked.questions).map(([id, question]) => {
      // With nothing after it, a field such as "refunded at:" reads as a yes.
      return { id, state: readableText(namedPart(asked.state, question), 'none'), ...read(question) };
    });
    // All lengths are checked before the first run, which is the slow part.
    const states = [...new Set(readings.map(({ state }) => state))];
    let inputTokens = sum(states.map((state) => countWithinLimit(model, state, 'state')));
    for (const { id, hypotheses } of readings) {
      const field = `A text in ${formatPath(['questions', id])}`;
      for (const hypothesis of hypotheses) inputTokens += countWithinLimit(model, hypothesis, field);
    }
    const answers: [string, Answer][] = [];
    for (const { id, state, hypotheses, needsBaseline, answer } of readings) {
      const onEmptyState = needsBaseline ? await baseline(hypotheses, signal) : () => 0;
      answers.push([id, answer(await judge(state, hypotheses, signal), onEmptyState)]);
    }
    return { answers: Object.fromEntries(answers), inputTokens };
  };
}

function read(question: ProviderQuestion): Reading {
  if (question.type === 'odds') return readYesNo(question);
  if (question.type === 'score') return readLevels(question);
  throw new TypeError(`entailment is not used for a ${question.type} question`);
}

function readYesNo(question: OddsQuestion): Reading {
  const { yes, no, yesCriterion, noCriterion } = oddsHypotheses(question);
  const forYes = [yes, yesCriterion].filter((wordings) => wordings.length > 0);
  if (forYes.length === 0) return { hypotheses: [], answer: () => ({ value: { type: 'refused' } }) };
  return {
    hypotheses: [...forYes.flat(), ...no, ...noCriterion],
    answer(onState) {
      // The question and what counts as yes have an equal say, and any one reason for no is enough.
      const support = mean(forYes.map((wordings) => mean(wordings.map(onState))));
      const objections = [...no.map(onState), ...noCriterion.map((each) => onState(each) + HEAD_START)];
      const objection = objections.length > 0 ? Math.max(...objections) : 0;
      const [odds = 0] = softmax([YES_WEIGHT * support + HEAD_START, objection], ODDS_SCALE);
      return { value: { type: 'odds', odds } };
    },
  };
}

function readLevels(question: ScoreQuestion): Reading {
  const levels = levelHypotheses(question);
  return {
    hypotheses: levels.flat(),
    needsBaseline: true,
    answer(onState, onEmptyState) {
      // Some wordings seem true whatever the state says, so only what the state adds is counted.
      const gains = levels.map((wordings) => mean(wordings.map((each) => onState(each) - onEmptyState(each))));
      return toAnswer(question, softmax(gains, LEVEL_SCALE));
    },
  };
}

function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
