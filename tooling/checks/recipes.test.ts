// Runs the samples of docs/recipes.md as they are written.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as sdk from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../kit/run-node';

const page = readFileSync(join(ROOT, 'docs/recipes.md'), 'utf8');
const REFUSED = { refused: true } as const;

/** The sample that exports the function `name`. A client that it creates gets `providers`. */
function sample(name: string, providers: sdk.DecisionProvider[] = []) {
  const code = [...page.matchAll(/^```ts\n(.*?)^```/gms)].find(([block]) => block.includes(`function ${name}`))[1];
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  const createDecisions = (options) => sdk.createDecisions({ ...options, providers });
  const exports = {};
  new Function('require', 'exports', ts.transpile(code, compilerOptions))(() => ({ ...sdk, createDecisions }), exports);
  return exports;
}

const clientOf = (...providers: sdk.DecisionProvider[]) => sdk.createDecisions({ providers });
const range = (length: number) => Array.from({ length }, (_, index) => index);

describe('rerank', () => {
  const { rerank } = sample('rerank');
  const oddsOf = (index: number) => ((index * 37) % 200) / 200;
  const passagesOf = (size: number) => range(200).map((index) => `${oddsOf(index)}`.padEnd(size));
  // Each passage holds its own odds, and is found by the path in the instructions.
  const judge = ({ state, questions }) =>
    Object.fromEntries(
      Object.entries(questions).map(([id, { instructions }]) => {
        const passage = state.passages[instructions.match(/`passages\.(\w+)`/)[1]];
        return [id, passage === 'refuse' ? REFUSED : Number(passage)];
      }),
    );

  test.each([
    [100, 4],
    [500, 4],
    [1000, 8],
    [5000, 40],
  ])('orders 200 passages of %i characters in %i calls', async (size, calls) => {
    const provider = scripted(judge);
    const ranked = range(200)
      .map((index) => ({ index, odds: oddsOf(index) }))
      .sort((a, b) => b.odds - a.odds);
    expect(await rerank(clientOf(provider), 'query', passagesOf(size))).toEqual({ ranked, unranked: [] });
    expect(provider.requests).toHaveLength(calls);
  });

  test('sets aside what is refused or too long, and keeps ties in order', async () => {
    const passages = ['0.5', 'refuse', '1'.padEnd(130_000), '0.5', '0.9'];
    const { ranked, unranked } = await rerank(clientOf(scripted(judge)), 'query', passages);
    expect([ranked.map(({ index }) => index), unranked]).toEqual([
      [4, 0, 3],
      [1, 2],
    ]);
  });

  test('stays with the fallback once it has answered', async () => {
    const first = scripted((request) => (first.requests.length === 1 ? 'outage' : judge(request)), { id: 'first' });
    const second = scripted(judge, { id: 'second' });
    await rerank(clientOf(first, second), 'query', passagesOf(100));
    expect([first.requests.length, second.requests.length]).toEqual([1, 4]);
  });

  test('fails when its provider goes down partway', async () => {
    const first = scripted((request) => (first.requests.length === 1 ? judge(request) : 'outage'), { id: 'first' });
    const second = scripted(judge, { id: 'second' });
    await expect(rerank(clientOf(first, second), 'query', passagesOf(100))).rejects.toMatchObject({
      code: 'decision_unavailable',
    });
    expect(second.requests).toEqual([]);
  });

  test('fails when the model changes partway', async () => {
    const inner = scripted(judge);
    const decide = async (request) => ({ ...(await inner.decide(request)), model: `v${inner.requests.length}` });
    await expect(rerank(clientOf({ ...inner, decide }), 'query', passagesOf(100))).rejects.toThrow('model changed');
  });
});

test('tag sorts 70 tags in 2 calls, and takes no doubt for a no', async () => {
  const names = range(70).map((index) => `t${index}`);
  const provider = scripted({
    ...Object.fromEntries(names.map((name) => [name, 0.2])),
    t1: 0.8,
    t2: 0.5,
    t3: REFUSED,
    t69: 1,
  });
  const tags = Object.fromEntries(names.map((name) => [name, `Is it about ${name}?`]));
  expect(await sample('tag').tag(clientOf(provider), 'text', tags)).toEqual({
    yes: ['t1', 't69'],
    no: ['t0', ...names.slice(4, 69)],
    unsure: ['t2', 't3'],
  });
  expect(provider.requests).toHaveLength(2);
});

test.each([
  ['leaf', ['g2', 'g2-253'], ['g2', 'g2-253']],
  ['uncertain', [{ choice: 'g2', confidence: 0.3 }], []],
  ['refused', ['g2', REFUSED], ['g2']],
  ['no_match', ['g2', 'None of these'], ['g2']],
])('classify walks 1,016 labels to the outcome %s, with one call a level', async (outcome, answers, path) => {
  const leavesOf = (group: number) => Object.fromEntries(range(254).map((leaf) => [`g${group}-${leaf}`, {}]));
  const taxonomy = Object.fromEntries(range(4).map((group) => [`g${group}`, leavesOf(group)]));
  const provider = scripted(() => ({ answer: answers[provider.requests.length - 1] }), {
    abilities: { questions: ['choice'], maxOptions: 255 },
  });
  const { classify, client } = sample('classify', [provider]);
  expect(await classify(client, 'text', taxonomy)).toEqual({ outcome, path });
  expect(provider.requests).toHaveLength(answers.length);
});

test.each([
  ['no evidence', 'nothing', 0, 'no', [], 12],
  ['evidence across a cut', 'RENEWS', 27_997, 'yes', [{ start: 26_000, end: 54_000 }], 2],
  ['evidence at the very end', 'RENEWS', 299_994, 'yes', [{ start: 286_000, end: 300_000 }], 12],
  ['a refused part', 'REFUSE', 100, 'unsure', [{ start: 0, end: 28_000 }], 12],
  ['a doubtful part', 'MAYBE', 100, 'unsure', [{ start: 0, end: 28_000 }], 12],
])('findInDocument reads 300,000 characters with %s', async (_, word, at, verdict, parts, calls) => {
  const odds = Object.entries({ RENEWS: 0.9, REFUSE: REFUSED, MAYBE: 0.5 });
  const provider = scripted(({ state }) => ({ answer: odds.find(([mark]) => state.includes(mark))?.[1] ?? 0.1 }));
  const document = `${'.'.repeat(at)}${word}`.padEnd(300_000, '.');
  const { findInDocument } = sample('findInDocument');
  expect(await findInDocument(clientOf(provider), document, 'Does it renew?')).toEqual({ verdict, parts });
  expect(provider.requests).toHaveLength(calls);
});
