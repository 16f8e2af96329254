import {
  type ChoiceQuestion,
  DecisionError,
  type DecisionQuestion,
  type DecisionRequest,
  type OddsQuestion,
  type ProviderReply,
  type QuestionKind,
} from '@decisions/protocol';
import { formatPath } from '@decisions/protocol/internal';
import type { Encoder } from './encoder';
import { readableName, readableText } from './readable-text';

/** No `score`: the levels of a scale are all about one subject, so similarity cannot tell them apart. */
export const QUESTION_KINDS: readonly QuestionKind[] = Object.freeze(['odds', 'choice']);

// These turn similarities into probabilities. They were fitted, to round values, on the first half in measure.ts.
const CHOICE_SCALE = 0.05;
const ODDS_SCALE = 0.1;
const EVEN_ODDS_SIMILARITY = 0.2;

const MAX_REMEMBERED = 2000;

type Answer = ProviderReply['answers'][string];

/** A question as texts to compare the state with, and the way from their similarities to an answer. */
interface Comparison {
  readonly texts: readonly string[];
  answer(similarities: readonly number[]): Answer;
}

export async function answerAll(
  encoder: Encoder,
  request: DecisionRequest,
  signal: AbortSignal | undefined,
): Promise<Pick<ProviderReply, 'answers' | 'usage'>> {
  let inputTokens = 0;
  const encode = (text: string, field: string): Float32Array | Promise<Float32Array> => {
    const tokens = encoder.countTokens(text);
    if (tokens > encoder.maxTokens) {
      const message = `${field} is ${tokens} tokens long, and local reads at most ${encoder.maxTokens}.`;
      throw new DecisionError('decision_rejected', message, { provider: 'local' });
    }
    inputTokens += tokens;
    return encoder.remembered.get(text) ?? encoder.encode(text, signal);
  };

  const state = await encode(readableText(request.state), 'state');
  const answers: [string, Answer][] = [];
  for (const [id, question] of Object.entries(request.questions)) {
    const { texts, answer } = compare(question);
    const similarities: number[] = [];
    for (const text of texts) {
      const vector = await encode(text, `A text in ${formatPath(['questions', id])}`);
      if (encoder.remembered.size >= MAX_REMEMBERED) encoder.remembered.clear();
      encoder.remembered.set(text, vector);
      similarities.push(dot(state, vector));
    }
    answers.push([id, answer(similarities)]);
  }
  return { answers: Object.fromEntries(answers), usage: { inputTokens } };
}

function compare(question: DecisionQuestion): Comparison {
  if (question.type === 'choice') return compareOptions(question);
  if (question.type === 'odds') return compareYesNo(question);
  throw new TypeError(`${question.type} is not in QUESTION_KINDS`);
}

function compareOptions({ options }: ChoiceQuestion): Comparison {
  const labels = Object.keys(options);
  return {
    texts: labels.map((label) => [readableName(label), readableText(options[label])].filter(Boolean).join(': ')),
    answer(similarities) {
      const shares = softmax(similarities, CHOICE_SCALE);
      const top = Math.max(...shares);
      const even = 1 / labels.length;
      const probabilities = Object.fromEntries(labels.map((label, index) => [label, shares[index] as number]));
      return {
        value: { type: 'choice', choice: labels[shares.indexOf(top)] as string, probabilities },
        // Jev's formula: 0 for an even spread, and 1 for certainty.
        providerConfidence: labels.length === 1 ? 1 : Math.max(0, (top - even) / (1 - even)),
      };
    },
  };
}

function compareYesNo({ instructions, criteria }: OddsQuestion): Comparison {
  const yes = [readableText(instructions), readableText(criteria?.yes)].join(' ').trim();
  const no = readableText(criteria?.no);
  if (yes === '') return { texts: [], answer: () => ({ value: { type: 'refused' } }) };
  return {
    texts: no === '' ? [yes] : [yes, no],
    answer([toYes = 0, toNo = 0]) {
      // A yes must be near the question, and nearer to it than to what counts as no.
      const [odds = 0] = softmax([toYes, Math.max(toNo, EVEN_ODDS_SIMILARITY)], ODDS_SCALE);
      return { value: { type: 'odds', odds } };
    },
  };
}

function dot(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] as number), 0);
}

function softmax(similarities: readonly number[], scale: number): number[] {
  const weights = similarities.map((similarity) => Math.exp(similarity / scale));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}
