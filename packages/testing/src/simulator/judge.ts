// Simulated answers come from counting shared words. They are repeatable and well-formed, and nothing more.
import { choiceConfidence } from '@decisions/protocol';
import { sum } from '@decisions/protocol/internal';

const COMMON_WORDS: ReadonlySet<string> = new Set(
  'the and for are was you this that with have has does did what which how not can its our your should'.split(' '),
);
const STEM_LENGTH = 5;
const WEIGHT_PER_WORD = 8;
const MAX_COUNTED_WORDS = 4;

/** The strings anywhere inside a value. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  return typeof value === 'object' && value !== null ? Object.values(value).map(textOf).join(' ') : '';
}

export function stemsOf(text: string): ReadonlySet<string> {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return new Set(words.filter((word) => !COMMON_WORDS.has(word)).map((word) => word.slice(0, STEM_LENGTH)));
}

function weight(state: ReadonlySet<string>, text: string): number {
  const shared = [...stemsOf(text)].filter((stem) => state.has(stem)).length;
  return WEIGHT_PER_WORD ** Math.min(shared, MAX_COUNTED_WORDS);
}

export function judgeOdds(state: ReadonlySet<string>, question: string): number {
  const yes = weight(state, question);
  return twoDecimals(yes / (yes + WEIGHT_PER_WORD / 2));
}

interface Judgement {
  /** In hundredths that sum to 1, as both services round them. */
  readonly probabilities: readonly number[];
  /** The position of the most probable outcome. */
  readonly top: number;
  readonly mean: number;
  readonly confidence: number;
}

export function judgeOutcomes(state: ReadonlySet<string>, outcomes: readonly string[]): Judgement {
  const weights = outcomes.map((outcome) => weight(state, outcome));
  const total = sum(weights);
  const top = weights.indexOf(Math.max(...weights));
  const hundredths = weights.map((each) => Math.floor((100 * each) / total));
  const spare = 100 - sum(hundredths);
  const byWeight = weights.map((_, index) => index).sort((a, b) => (weights[b] as number) - (weights[a] as number));
  const roundedUp = new Set(byWeight.slice(0, spare));
  const probabilities = hundredths.map((each, index) => (each + Number(roundedUp.has(index))) / 100);
  return {
    probabilities,
    top,
    mean: twoDecimals(sum(probabilities.map((each, index) => each * index))),
    confidence: twoDecimals(choiceConfidence(probabilities)),
  };
}

/** A rough count, at four characters a token. */
export function estimateTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4);
}

function twoDecimals(value: number): number {
  return Math.round(value * 100) / 100;
}
