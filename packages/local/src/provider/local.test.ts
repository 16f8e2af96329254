import { setTimeout as sleep } from 'node:timers/promises';
import { type LocalOptions, local } from '@decisions/local';
import { type DecisionValue, type ProviderQuestion, type ProviderRequest, scoreConfidence } from '@decisions/protocol';
import { QueueClock } from '@decisions/protocol/internal';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { hasReferenceData, NO_REFERENCE_DATA, readReferenceLines } from '../../../../tooling/kit/reference-data';
import { runScript, temporaryFolder } from '../../../../tooling/kit/run-node';

const refund: ProviderQuestion = { type: 'odds', instructions: 'Is the customer asking for a refund?' };
const team: ProviderQuestion = {
  type: 'choice',
  instructions: 'Which team should handle this?',
  options: { billing: 'Charges, invoices, refunds', tech: 'Bugs, outages, login problems', sales: 'Upgrades, pricing' },
};
const mood: ProviderQuestion = {
  type: 'score',
  instructions: 'How frustrated is the customer?',
  levels: ['calm', 'annoyed', 'angry'],
};
const SMALL = 'Xenova/all-MiniLM-L6-v2';
const LARGE = 'MoritzLaurer/deberta-v3-base-zeroshot-v2.0';
const doubleCharge = { message: 'I was charged twice, please give me my money back.' };
const crash = { message: 'The app crashes when I open the settings.' };

const provider = local();
const loadFailure: string | undefined = await provider.load().then(
  () => undefined,
  (error: Error) => error.message,
);
if (loadFailure) console.warn(`Skipping the tests that need the model: ${loadFailure}`);

async function ask(state: ProviderRequest['state'], question: ProviderQuestion): Promise<DecisionValue | undefined> {
  return (await provider.decide({ state, questions: { question } })).answers.question?.value;
}

async function odds(state: ProviderRequest['state'], question: ProviderQuestion): Promise<number> {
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
    const common = { regions: ['eu'], zeroRetention: true, weakAnswers: true, readsNamedPart: true };
    expect(local({ model: SMALL }).abilities).toEqual({ questions: ['odds', 'choice'], ...common });
    expect(local().abilities).toEqual({ questions: ['odds', 'choice', 'score'], ...common });
  });

  test('keeps the answers of the two methods apart in caches', () => {
    expect(local()).toMatchObject({ models: [LARGE, SMALL], source: expect.stringContaining(LARGE) });
    expect(local({ model: SMALL }).source).toContain(SMALL);
  });

  test('a choice does not ask for the large model, nor a rating for the small one', async () => {
    vi.stubEnv('HF_HUB_OFFLINE', '1');
    const empty = local({ cacheDir: temporaryFolder() });
    await expect(empty.decide({ state: '', questions: { team } })).rejects.toThrow(`could not fetch ${SMALL}`);
    await expect(empty.load({ kinds: ['score'] })).rejects.toThrow(`could not fetch ${LARGE}`);
    await expect(empty.load({ kinds: ['rating'] })).rejects.toMatchObject({ code: 'decision_invalid' });
  });

  test('refuses unknown and empty options', () => {
    expect(() => local({ cachedir: 'x' } as LocalOptions)).toThrow('the nearest known one is cacheDir');
    expect(() => local({ model: '' })).toThrow('model must be a string that is not empty');
  });

  test.each<[Partial<ProviderRequest>, string, string]>([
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

  test('reads what counts as yes, with no question', async () => {
    const question: ProviderQuestion = { type: 'odds', criteria: { yes: 'They want their money back' } };
    expect(await odds(doubleCharge, question)).toBeGreaterThan(0.7);
    expect(await odds(crash, question)).toBeLessThan(0.3);
  });

  test('reads only the members that a question names in backticks', async () => {
    const ticket = { subject: 'Refund request', body: 'Never mind, all sorted, thanks.' };
    const about = (name: string): ProviderQuestion => ({
      type: 'odds',
      instructions: `Does ${name} ask for a refund?`,
    });
    expect(await odds(ticket, about('`body`'))).toBeLessThan(0.2);
    expect(await odds(ticket, about('`subject`'))).toBeGreaterThan(0.8);
    expect(await odds({ tickets: [ticket], log: 'word '.repeat(900) }, about('`tickets[0].body`'))).toBeLessThan(0.3);
    for (const name of ['the body', '`constructor`']) expect(await odds(ticket, about(name))).toBeGreaterThan(0.5);

    const state = { first: doubleCharge.message, second: crash.message };
    const { answers } = await provider.decide({
      state,
      questions: {
        first: { ...team, instructions: 'Who takes `first`?' },
        second: { ...team, instructions: 'Who takes `second`?' },
      },
    });
    expect(answers).toMatchObject({ first: { value: { choice: 'billing' } }, second: { value: { choice: 'tech' } } });
  });

  test('reads a negation', async () => {
    expect(await odds('I do not want a refund, just fix the login.', refund)).toBeLessThan(0.2);
    expect(await odds('I do not want a fix, just refund me.', refund)).toBeGreaterThan(0.8);
  });

  test('reads a field that is null as a no, and a question apart from the rule after it', async () => {
    expect(
      await odds({ order: 7, refundedAt: null }, { type: 'odds', instructions: 'Has the order been refunded?' }),
    ).toBeLessThan(0.2);
    const instructions = 'Is the customer asking for a refund? Answer no if they only ask about the policy.';
    expect(await odds('Please give me my money back.', { type: 'odds', instructions })).toBeGreaterThan(0.8);
  });

  test('rates, beside the other kinds, and names the large model', async () => {
    const state = 'I am furious, and I want my money back.';
    const { answers, model } = await provider.decide({ state, questions: { mood, team, refund } });
    expect([model, Object.keys(answers)]).toEqual([LARGE, ['mood', 'team', 'refund']]);
    expect(answers.mood.value.score).toBeGreaterThan(1.5);
    expect(answers.mood.providerConfidence).toBe(scoreConfidence(answers.mood.value.probabilities));
  });

  test('reads the descriptions of levels', async () => {
    const levels = [
      { label: 'P2', description: 'A cosmetic flaw' },
      { label: 'P1', description: 'An outage' },
    ];
    expect((await ask('The whole service is down.', { type: 'score', levels })).score).toBeGreaterThan(0.7);
    expect((await ask('The logo is a little blurry.', { type: 'score', levels })).score).toBeLessThan(0.3);
  });

  test('answers by similarity alone when a call names the small model', async () => {
    const request = { state: 'What does your refund policy say?', model: SMALL, questions: { refund } };
    const { answers, model } = await provider.decide(request);
    expect([model, answers.refund.value.odds > 0.5]).toEqual([SMALL, true]);
    const criteria = { no: 'They only ask what the refund policy is' };
    const narrowed = await provider.decide({ ...request, questions: { refund: { ...refund, criteria } } });
    expect(narrowed.answers.refund.value.odds).toBeLessThan(0.5);
    await expect(provider.decide({ ...request, questions: { mood } })).rejects.toThrow('questions.mood');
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
    const long: ProviderQuestion = { type: 'odds', instructions: 'Is this about the weather? '.repeat(20) };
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
    await expect(ask('word '.repeat(510), team)).resolves.toBeDefined();
    await expect(ask('word '.repeat(511), team)).rejects.toThrow('state is 513 tokens long');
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

  test('an abort drops the rest of a running call and the calls behind it', async () => {
    // Left to run, either would take many times this test's limit.
    const questions = Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`q${index}`, mood]));
    const controller = new AbortController();
    const calls = [1, 2].map(() =>
      provider.decide({ state: 'word '.repeat(200), questions }, controller).catch((reason) => reason),
    );
    await sleep(100);
    controller.abort('enough');
    expect(await Promise.all(calls)).toEqual(['enough', 'enough']);
    expect(await odds(crash, refund)).toBeLessThan(0.3);
  });

  test('counts the wait for an earlier call as time in a queue', async () => {
    const queue = new QueueClock();
    await Promise.all([ask(crash, refund), provider.decide({ state: crash, questions: { refund } }, { queue })]);
    expect(queue.waitedMs).toBeGreaterThan(0);
  });

  test.each([
    ['ESM', "await import('@decisions/sdk/local')"],
    ['CommonJS', "createRequire(process.cwd() + '/')('@decisions/sdk/local')"],
  ])('the %s build answers on another thread, and lets an idle process end', async (_, load) => {
    const { code, stdout, stderr } = await runScript(`
      import { createRequire } from 'node:module';
      process.on('worker', () => console.log('thread'));
      globalThis.provider = (${load}).local();
      const { answers } = await provider.decide(${JSON.stringify({ state: crash, questions: { team } })});
      console.log(answers.team.value.choice);`);
    expect([code, stdout, stderr]).toEqual([0, 'thread\ntech\n', '']);
  });

  test('the process can exit in the middle of a run', async () => {
    const { code, stderr } = await runScript(`
      import { local } from '@decisions/sdk/local';
      const provider = local();
      const ask = () => provider.decide(${JSON.stringify({ state: 'word '.repeat(500), questions: { team } })});
      await ask();
      setTimeout(() => process.exit(3), 50);
      for (;;) await ask();`);
    expect([code, stderr]).toEqual([3, '']);
  });

  test.for([
    ['three-way', 0.92],
    ['yes-no', 0.7],
  ] as const)('stays accurate on %s', { timeout: 240_000 }, async ([name, floor], { skip }) => {
    skip(!hasReferenceData, NO_REFERENCE_DATA);
    type Row = { state: string; question: ProviderQuestion; label: string | boolean };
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
