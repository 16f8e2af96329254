import type { DecisionQuestion, DecisionQuestions } from '@decisions/sdk';

export type WorkloadName = 'three' | 'wide';

const KINDS: readonly DecisionQuestion[] = [
  { type: 'odds', instructions: 'Does the customer want money back?' },
  {
    type: 'choice',
    instructions: 'Who should take this?',
    options: { billing: 'Payments', tech: 'Faults', sales: 'Plans' },
  },
  { type: 'score', instructions: 'How upset is the writer?', levels: ['calm', 'annoyed', 'angry'] },
];

export function questionsOf(workload: WorkloadName): DecisionQuestions {
  const length = workload === 'three' ? 3 : 64;
  return Object.fromEntries(
    Array.from({ length }, (_, index) => [`q${index}`, structuredClone(KINDS[index % 3] as DecisionQuestion)]),
  );
}

const SENTENCE = 'I was billed twice for the same order, and nobody has answered my two emails about it. ';
/** About 100 KB as JSON. */
const HISTORY = Array.from({ length: 200 }, (_, turn) => ({
  from: turn % 2 ? 'agent' : 'customer',
  text: `${SENTENCE.repeat(5)}${'.'.repeat(35)}${turn}`,
}));

/** Different for every `count`. */
export function stateOf(workload: WorkloadName, count: number): Record<string, unknown> {
  const ticket = { message: `${SENTENCE}Order ${count}.`, plan: 'team' };
  return workload === 'three' ? ticket : { ...ticket, history: HISTORY };
}

/** The `count` of the state that a request's body carries. */
export function countIn(body: string): number {
  return Number(/Order (-?\d+)\./.exec(body)?.[1]);
}

/** Four different images of 5 MB, as base64. Only their signature is real. */
export function largeImages(): string[] {
  const signature = Buffer.from('89504e470d0a1a0a', 'hex');
  return [1, 2, 3, 4].map((fill) =>
    Buffer.concat([signature, Buffer.alloc(5_000_000, fill)], 5_000_000).toString('base64'),
  );
}
