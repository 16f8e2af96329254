import type { ChoiceQuestion, OddsQuestion, ProviderQuestion } from '@decisions/protocol';
import { formatPath, namedPart, sum } from '@decisions/protocol/internal';
import type { Answer, Answerer } from './answerer';
import type { Encoder } from './encoder';
import { softmax, toAnswer } from './probabilities';
import { readableName, readableText } from './readable-text';
import { countWithinLimit } from './text-limit';
import { dot } from './vectors';

// These turn similarities into probabilities. They were fitted, to round values, on the first half in measure-local.ts.
const CHOICE_SCALE = 0.05;
const ODDS_SCALE = 0.1;
const EVEN_ODDS_SIMILARITY = 0.2;

const MAX_REMEMBERED = 2000;

interface Encoded {
  readonly tokens: number;
  readonly vector: Float64Array;
}

/** A question as texts to compare the state with, and the way from their similarities to an answer. */
interface Comparison {
  readonly texts: readonly string[];
  answer(similarities: readonly number[]): Answer;
}

/** Answers by how near the state is in meaning to each option, or to a yes-or-no question. */
export function answerBySimilarity(encoder: Encoder): Answerer {
  // Questions and options repeat from call to call. State is never kept.
  const known = new Map<string, Encoded>();
  const encodeOnce = async (seen: Map<string, Encoded>, text: string, field: string): Promise<Encoded> => {
    const encoded = seen.get(text) ?? {
      tokens: countWithinLimit(encoder, text, field),
      vector: await encoder.encode(text),
    };
    seen.set(text, encoded);
    return encoded;
  };

  return async (asked, signal) => {
    if (known.size >= MAX_REMEMBERED) known.clear();
    const states = new Map<string, Encoded>();
    const embeddings = new Map<string, Float64Array>();
    const embed = async (question: ProviderQuestion): Promise<Float64Array> => {
      signal.throwIfAborted();
      return (await encodeOnce(states, readableText(namedPart(asked.state, question)), 'state')).vector;
    };
    let questionTokens = 0;
    const answers: [string, Answer][] = [];
    for (const [id, question] of Object.entries(asked.questions)) {
      const state = await embed(question);
      const { texts, answer } = compare(question);
      const field = `A text in ${formatPath(['questions', id])}`;
      const similarities: number[] = [];
      for (const text of texts) {
        signal.throwIfAborted();
        const { tokens, vector } = await encodeOnce(known, text, field);
        questionTokens += tokens;
        similarities.push(dot(state, vector));
      }
      answers.push([id, answer(similarities)]);
    }
    for (const [id, question] of Object.entries(asked.embed ?? {})) embeddings.set(id, await embed(question));
    const inputTokens = questionTokens + sum([...states.values()].map(({ tokens }) => tokens));
    return { answers: Object.fromEntries(answers), embeddings, inputTokens };
  };
}

/** What each option is compared by. */
export function optionTexts({ options }: ChoiceQuestion): string[] {
  return Object.entries(options).map(([label, text]) =>
    [readableName(label), readableText(text)].filter(Boolean).join(': '),
  );
}

function compare(question: ProviderQuestion): Comparison {
  if (question.type === 'choice') return compareOptions(question);
  if (question.type === 'odds') return compareYesNo(question);
  throw new TypeError(`similarity cannot answer a ${question.type} question`);
}

function compareOptions(question: ChoiceQuestion): Comparison {
  return {
    texts: optionTexts(question),
    answer: (similarities) => toAnswer(question, softmax(similarities, CHOICE_SCALE)),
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
