import { type ChoiceQuestion, choiceConfidence, type OddsQuestion, type ProviderQuestion } from '@decisions/protocol';
import { formatPath } from '@decisions/protocol/internal';
import type { Answer, Answerer } from './answerer';
import type { Encoder } from './encoder';
import { readableName, readableText } from './readable-text';
import { softmax } from './softmax';
import { countWithinLimit } from './text-limit';

// These turn similarities into probabilities. They were fitted, to round values, on the first half in measure-local.ts.
const CHOICE_SCALE = 0.05;
const ODDS_SCALE = 0.1;
const EVEN_ODDS_SIMILARITY = 0.2;

const MAX_REMEMBERED = 2000;

/** A question as texts to compare the state with, and the way from their similarities to an answer. */
interface Comparison {
  readonly texts: readonly string[];
  answer(similarities: readonly number[]): Answer;
}

/** Answers by how near the state is in meaning to each option, or to a yes-or-no question. */
export function answerBySimilarity(encoder: Encoder): Answerer {
  // Questions and options repeat from call to call. State is never kept.
  const vectorByText = new Map<string, Float32Array>();

  return async (asked, signal) => {
    const stateText = readableText(asked.state);
    let inputTokens = countWithinLimit(encoder, stateText, 'state');
    const state = await encoder.encode(stateText);
    const answers: [string, Answer][] = [];
    for (const [id, question] of Object.entries(asked.questions)) {
      const { texts, answer } = compare(question);
      const similarities: number[] = [];
      for (const text of texts) {
        signal.throwIfAborted();
        inputTokens += countWithinLimit(encoder, text, `A text in ${formatPath(['questions', id])}`);
        const vector = vectorByText.get(text) ?? (await encoder.encode(text));
        if (vectorByText.size >= MAX_REMEMBERED) vectorByText.clear();
        vectorByText.set(text, vector);
        similarities.push(dot(state, vector));
      }
      answers.push([id, answer(similarities)]);
    }
    return { answers: Object.fromEntries(answers), inputTokens };
  };
}

function compare(question: ProviderQuestion): Comparison {
  if (question.type === 'choice') return compareOptions(question);
  if (question.type === 'odds') return compareYesNo(question);
  throw new TypeError(`similarity cannot answer a ${question.type} question`);
}

function compareOptions({ options }: ChoiceQuestion): Comparison {
  const labels = Object.keys(options);
  return {
    texts: labels.map((label) => [readableName(label), readableText(options[label])].filter(Boolean).join(': ')),
    answer(similarities) {
      const shares = softmax(similarities, CHOICE_SCALE);
      const top = Math.max(...shares);
      const probabilities = Object.fromEntries(labels.map((label, index) => [label, shares[index] as number]));
      return {
        value: { type: 'choice', choice: labels[shares.indexOf(top)] as string, probabilities },
        providerConfidence: choiceConfidence(shares),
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
