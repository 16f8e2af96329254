// The stored form of a learned model. Every later release must read each version of it.

import { Buffer } from 'node:buffer';
import { DecisionError } from '@decisions/protocol';
import { closedObject, type FieldPath, formatPath, parseInput } from '@decisions/protocol/internal';
import * as z from 'zod/mini';
import { rowsOf } from '../vectors';
import type { Correction } from './correction';
import { digestOf } from './digests';

const FORMAT = 'decisions-learned';
const VERSION = 1;
/** As JSON. A choice of 64 options takes about 130 KB, and each example 19 bytes more. */
export const MAX_LEARNED_BYTES: number = 32 * 1024 * 1024;

/** Plain JSON, to save and to give to `local({ learned })`. It holds no example's text. */
export interface Learned {
  readonly format: string;
  readonly version: number;
  /** It works with no other. */
  readonly embeddingModel: string;
  /** Only those that learning improved. */
  readonly questions: readonly LearnedQuestion[];
  /** Of the embedding model and the questions. */
  readonly digest: string;
}

interface LearnedQuestion {
  /** Its id when it was learned. It is found by its wording. */
  readonly question: string;
  readonly wording: string;
  /** The model whose answers it corrects. */
  readonly model: string;
  /** The positions of the labels that were learned. */
  readonly labels: readonly number[];
  /** A row for each of them, in base64 of little-endian 32-bit floats. */
  readonly weights: string;
  readonly temperature: number;
  /** Digests of the states that taught it. */
  readonly taught: readonly string[];
}

const fileSchema = closedObject({
  format: z.string(),
  version: z.number(),
  embeddingModel: z.string(),
  questions: z.array(
    closedObject({
      question: z.string(),
      wording: z.string(),
      model: z.string(),
      labels: z.array(z.int()),
      weights: z.string(),
      temperature: z.number(),
      taught: z.array(z.string()),
    }),
  ),
  digest: z.string(),
});

/** A learned question, before its weights are written down. */
export type Corrected = Omit<LearnedQuestion, keyof Correction> & Correction;

export function toLearned(embeddingModel: string, corrected: readonly Corrected[]): Learned {
  const questions = corrected.map(({ question, wording, model, labels, weights, temperature, taught }) => {
    const bytes = Buffer.from(Float32Array.from(weights.flatMap((row) => [...row])).buffer);
    return { question, wording, model, labels, weights: bytes.toString('base64'), temperature, taught };
  });
  const digest = digestOf([embeddingModel, questions]);
  return parseLearned({ format: FORMAT, version: VERSION, embeddingModel, questions, digest }, ['learned']);
}

/** Returns a checked copy, or throws `decision_invalid`. */
export function parseLearned(input: unknown, path: FieldPath): Learned {
  const refuse = (problem: string): never => {
    throw new DecisionError('decision_invalid', `${formatPath(path)} ${problem}.`);
  };
  const { format, version } = Object(input);
  if (format !== FORMAT)
    refuse('is not a learned model. It must be the `learned` that learn() returns, or its parsed JSON');
  if (version !== VERSION)
    refuse(`is in version ${Number(version)} of the format, and this release reads version ${VERSION}`);
  const learned = parseInput(fileSchema, input, path);
  if (JSON.stringify(learned).length > MAX_LEARNED_BYTES) refuse(`is larger than ${MAX_LEARNED_BYTES / 2 ** 20} MB`);
  if (digestOf([learned.embeddingModel, learned.questions]) !== learned.digest)
    refuse('has been edited or damaged since it was learned');
  return learned;
}

export function correctionOf({ labels, weights, temperature }: LearnedQuestion): Correction {
  const floats = new Float32Array(Uint8Array.from(Buffer.from(weights, 'base64')).buffer);
  return { labels, weights: rowsOf(Float64Array.from(floats), labels.length), temperature };
}
