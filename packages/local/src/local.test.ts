import { setTimeout as sleep } from 'node:timers/promises';
import { type LocalOptions, local } from '@decisions/local';
import type { DecisionQuestion, DecisionRequest, DecisionValue } from '@decisions/protocol';
import { beforeEach, describe, expect, test } from 'vitest';
import { hasReferenceData, NO_REFERENCE_DATA, readReferenceLines } from '../../../tooling/reference-data';

const refund: DecisionQuestion = { type: 'odds', instructions: 'Is the customer asking for a refund?' };
const team: DecisionQuestion = {
  type: 'choice',
  instructions: 'Which team should handle this?',
  options: { billing: 'Charges, invoices, refunds', tech: 'Bugs, outages, login problems', sales: 'Upgrades, pricing' },
};
const doubleCharge = { message: 'I was charged twice, please give me my money back.' };
const crash = { message: 'The app crashes when I open the settings.' };

const provider = local();
const loadFailure: string | undefined = await provider.load().then(
  () => undefined,
  (error: Error) => error.message,
);
if (loadFailure) console.warn(`Skipping the tests that need the model: ${loadFailure}`);

async function ask(state: DecisionRequest['state'], question: DecisionQuestion): Promise<DecisionValue | undefined> {
  return (await provider.decide({ state, questions: { question } })).answers.question?.value;
}

async function odds(state: DecisionRequest['state'], question: DecisionQuestion): Promise<number> {
  const value = await ask(state, question);
  return value?.type === 'odds' ? value.odds : Number.NaN;
}

describe('before any model is needed', () => {
  test('declares what it can do', () => {
    expect(local({ model: 'acme/small' })).toMatchObject({
      id: 'local',
      models: ['acme/small'],
      price: { actions: 0 },
    });
    expect(local().abilities).toEqual({ questions: ['odds', 'choice'], regions: ['eu'], zeroRetention: true });
  });

  test('refuses unknown and empty options', () => {
    expect(() => local({ cachedir: 'x' } as LocalOptions)).toThrow('the nearest known one is cacheDir');
    expect(() => local({ model: '' })).toThrow('model must be a string that is not empty');
  });

  test.each<[Partial<DecisionRequest>, string, string]>([
    [{ images: [{ data: 'AAAA', mimeType: 'image/png' }] }, 'decision_rejected', 'only text'],
    [{ questions: { mood: { type: 'score', levels: ['calm', 'angry'] } } }, 'decision_rejected', 'questions.mood'],
    [{ model: 'acme/other' }, 'decision_rejected', 'not acme/other'],
    [{ questions: {} }, 'decision_invalid', 'questions'],
  ])('refuses %j', async (change, code, message) => {
    const call = local({ model: './absent' }).decide({ state: 'Hello', questions: { refund }, ...change });
    await expect(call).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
  });
});

describe('with the model', () => {
  beforeEach(({ skip }) => skip(loadFailure !== undefined, loadFailure));

  test('answers yes or no, with and without criteria', async () => {
    const criteria = { yes: 'They want their money back', no: 'They want help or information' };
    for (const question of [refund, { ...refund, criteria }]) {
      expect(await odds(doubleCharge, question)).toBeGreaterThan(0.7);
      expect(await odds(crash, question)).toBeLessThan(0.3);
    }
  });

  test('lowers the odds when the state fits what counts as no', async () => {
    const state = 'What does your refund policy say?';
    const criteria = { no: 'They only ask what the refund policy is' };
    expect(await odds(state, refund)).toBeGreaterThan(0.5);
    expect(await odds(state, { ...refund, criteria })).toBeLessThan(0.5);
  });

  test('declines a yes-or-no question that asks nothing', async () => {
    expect(await ask(crash, { type: 'odds' })).toEqual({ type: 'refused' });
  });

  test('chooses an option, and reports confidence, model and tokens', async () => {
    const { answers, model, usage } = await provider.decide({ state: doubleCharge, questions: { team } });
    expect(answers.team?.value).toMatchObject({ choice: 'billing' });
    expect(answers.team?.providerConfidence).toBeGreaterThan(0.7);
    expect(model).toBe('Xenova/all-MiniLM-L6-v2');
    expect(usage.inputTokens).toBeGreaterThan(30);
    expect(await ask(crash, team)).toMatchObject({ choice: 'tech' });
  });

  test('takes any id or label, and a single option', async () => {
    const questions = JSON.parse('{ "__proto__": { "type": "choice", "options": { "__proto__": null } } }');
    const { answers } = await provider.decide({ state: '', questions });
    expect(Object.entries(answers)).toMatchObject([
      ['__proto__', { value: { choice: '__proto__' }, providerConfidence: 1 }],
    ]);
  });

  test('reads structured state as text', async () => {
    const state = { last_message: 'Money back, please', tags: ['card'], account: { isNew: true } };
    const text = 'last message: Money back, please\ntags: card\naccount: is New: true';
    expect(await odds(state, refund)).toBe(await odds(text, refund));
  });

  test('gives the same answer whatever else is asked, in the call or beside it', async () => {
    const alone = await ask(doubleCharge, refund);
    const long: DecisionQuestion = { type: 'odds', instructions: 'Is this about the weather? '.repeat(20) };
    const calls = [doubleCharge, crash, doubleCharge].map((state) =>
      provider.decide({ state, questions: { long, refund, team } }),
    );
    const [first, , third] = await Promise.all(calls);
    expect([first?.answers.refund?.value, third?.answers.refund?.value]).toEqual([alone, alone]);
  });

  test('reads up to its limit, and rejects more rather than cutting it', async () => {
    await expect(ask('word '.repeat(510), refund)).resolves.toBeDefined();
    await expect(ask('word '.repeat(511), refund)).rejects.toMatchObject({
      code: 'decision_rejected',
      message: 'state is 513 tokens long, and local reads at most 512.',
    });
    await expect(ask(crash, { type: 'odds', instructions: 'word '.repeat(511) })).rejects.toThrow('questions.question');
  });

  test('lets timers fire under load, and stops when aborted', async () => {
    const controller = new AbortController();
    const calls = Array.from({ length: 200 }, () =>
      provider.decide({ state: crash, questions: { refund } }, controller).catch((reason: unknown) => reason),
    );
    await calls[0];
    await sleep(0);
    controller.abort('enough');
    expect((await Promise.all(calls)).slice(10)).toEqual(Array(190).fill('enough'));
    expect(await ask(crash, team)).toMatchObject({ choice: 'tech' });
  });

  test.for([
    ['three-way', 0.92],
    ['yes-no', 0.66],
  ] as const)('stays accurate on %s', async ([name, floor], { skip }) => {
    skip(!hasReferenceData, NO_REFERENCE_DATA);
    type Row = { state: string; question: DecisionQuestion; label: string | boolean };
    const rows = readReferenceLines<Row>(`labelled/${name}.jsonl`).filter((_, index) => index % 4 === 1);
    let right = 0;
    for (const { state, question, label } of rows) {
      const value = await ask(state, question);
      if (value?.type === 'choice' && value.choice === label) right++;
      if (value?.type === 'odds' && value.odds >= 0.5 === label) right++;
    }
    expect(right / rows.length).toBeGreaterThan(floor);
  });
});
