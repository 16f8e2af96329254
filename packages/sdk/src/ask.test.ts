import { inspect } from 'node:util';
import { createDecisions, DecisionError, Decisions } from '@decisions/sdk';
import { describe, expect, test, vi } from 'vitest';
import {
  custom,
  failure,
  hosts,
  image,
  jevReply,
  oddsReply,
  oneQuestion,
  openaiReply,
  questions,
  request,
  state,
} from '../../../tooling/fixtures';
import { runScript } from '../../../tooling/run-node';
import { hang, reply, serve } from '../../../tooling/test-server';

describe('answers', () => {
  test('three typed answers, with who gave them and why', async () => {
    const { providers } = await hosts();
    const result = await createDecisions({ providers }).ask(request);
    expect(result.answers).toStrictEqual({
      refund: { type: 'odds', odds: 0.93 },
      team: {
        type: 'choice',
        choice: 'billing',
        confidence: 0.88,
        probabilities: { billing: 0.92, tech: 0.06, sales: 0.02 },
        uncertain: false,
      },
      mood: {
        type: 'score',
        score: 1.1,
        level: 'annoyed',
        confidence: 0.55,
        probabilities: { calm: 0.1, annoyed: 0.7, angry: 0.2 },
        uncertain: true,
      },
    });
    expect(Object.keys(result.answers.team.probabilities)).toEqual(['billing', 'tech', 'sales']);
    expect(result).toMatchObject({
      provider: 'jev',
      model: 'jev-1.14.0',
      rule: 'default',
      usage: { inputTokens: 1000 },
      cached: false,
    });
    expect(result.decisionId).toMatch(/^dec_\w+$/);
    expect(result.durationMs).toBeGreaterThan(0);
    expect(result).not.toHaveProperty('fallback');
  });

  test('one question returns its answer alone, and sends its criteria', async () => {
    const { providers, jev } = await hosts({ jev: reply({ answers: { answer: { type: 'noul', noul: 0.7 } } }) });
    const defect = Decisions.odds('Is it broken?', { yes: 'Damaged', no: 'Disliked' });
    expect(await createDecisions({ providers }).ask(state, defect)).toEqual({ type: 'odds', odds: 0.7 });
    expect(jev.requests[0].body.questions.answer.criteria).toEqual({ true: 'Damaged', false: 'Disliked' });
  });

  test('an image goes to OpenAI; halves round up; all input tokens count', async () => {
    const { providers } = await hosts();
    expect(await createDecisions({ providers }).ask({ ...request, images: [image] })).toMatchObject({
      provider: 'openai',
      rule: 'images',
      answers: {
        refund: { odds: 0.97 },
        team: { confidence: 0.7, uncertain: false },
        mood: { score: 1.5, level: 'angry' },
      },
      usage: { inputTokens: 2000 },
    });
  });

  test('a refusal leaves the other answers', async () => {
    const answers = openaiReply.answers.with(1, { type: 'refusal', name: 'team' });
    const { providers } = await hosts({ openai: reply({ ...openaiReply, answers }) });
    const result = await createDecisions({ providers }).ask({ ...request, provider: 'openai' });
    expect(result).toMatchObject({ answers: { refund: { odds: 0.97 }, team: { type: 'refused' } }, actions: 0.01 });
  });

  test('minConfidence sets uncertain, and a rounded sum is rescaled', async () => {
    const team = { ...jevReply.answers.team, probabilities: { billing: 0.93, tech: 0.04, sales: 0.02 } };
    const { providers } = await hosts({ jev: reply({ answers: { answer: team } }) });
    const answer = await createDecisions({ providers }).ask(state, questions.team, { minConfidence: 0.9 });
    expect(answer).toMatchObject({ confidence: 0.88, uncertain: true });
    expect(answer.probabilities.billing).toBeCloseTo(0.93 / 0.99, 12);
  });

  test('what a provider did not report stays unknown', async () => {
    const terse = custom('terse', async () => ({ answers: { team: { value: { type: 'choice', choice: 'tech' } } } }));
    const result = await createDecisions({ providers: [terse] }).ask({
      state,
      questions: { team: questions.team },
      minConfidence: 0,
    });
    expect(result.answers.team).toStrictEqual({ type: 'choice', choice: 'tech', uncertain: true });
    expect(result.usage).toStrictEqual({});
    expect(result).not.toHaveProperty('model');
  });

  test('a bare judgement comes only from a provider that declares it', async () => {
    const rules = custom('rules', async () => ({ answers: { yes: { value: { type: 'boolean', value: true } } } }));
    const declared = { ...rules, abilities: { questions: ['odds'], booleanAnswers: true } };
    expect((await createDecisions({ providers: [declared] }).ask(oneQuestion)).answers.yes).toEqual({
      type: 'boolean',
      value: true,
    });
    await expect(createDecisions({ providers: [rules] }).ask(oneQuestion)).rejects.toThrow(
      'without declaring booleanAnswers',
    );
  });
});

describe('limits', () => {
  const client = createDecisions({
    providers: [
      {
        ...custom('any', async () => oddsReply()),
        abilities: { questions: ['odds', 'choice', 'score'], images: true },
      },
    ],
  });
  const many = (count: number, value: unknown) =>
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`k${at}`, value]));
  const picture = (bytes: number) => ({ ...image, data: Buffer.alloc(bytes).toString('base64') });

  test.each([
    ['questions', 1, 64, (count) => ({ questions: many(count, questions.refund) })],
    ['options', 2, 64, (count) => ({ questions: { q: Decisions.choice('Which?', many(count, 'x')) } })],
    ['levels', 2, 10, (count) => ({ questions: { q: Decisions.score('How?', Object.keys(many(count, 0))) } })],
    ['instructions', 1, 4000, (count) => ({ questions: { q: Decisions.odds('x'.repeat(count)) } })],
    ['state', 0, 120_000, (count) => ({ state: 'x'.repeat(count) })],
    ['state', 8, 120_000, (count) => (count < 8 ? { state: null } : { state: { a: 'x'.repeat(count - 8) } })],
    ['images', 0, 4, (count) => ({ images: Array(count).fill(image) })],
    ['images[0]', 1, 5 * 2 ** 20, (count) => ({ images: [picture(count)] })],
  ])('%s: from %i to %i', async (field, least, most, fields) => {
    for (const count of [least, most])
      expect(client.explain({ ...oneQuestion, ...fields(count) }).provider).toBe('any');
    for (const count of [least - 1, most + 1].filter((each) => each >= 0)) {
      const error = await failure(client.ask({ ...oneQuestion, ...fields(count) }));
      expect(error).toMatchObject({ code: 'decision_invalid', status: 400, message: expect.stringContaining(field) });
    }
  });

  test.each([
    [{ timeout: 5 }, 'the nearest known one is timeoutMs'],
    [{ zero_retention: true }, 'the nearest known one is zeroRetention'],
    [{ minConfidence: 70 }, 'minConfidence must be at most 1, not 70'],
    [{ region: 'EU' }, 'region must be "eu"'],
    [{ timeoutMs: Number.NaN }, 'timeoutMs must be a number'],
    [{ provider: 'other' }, 'which this client does not have'],
    [{ images: [{ ...image, mimeType: 'image/bmp' }] }, 'images[0].mimeType'],
    [{ images: [{ ...image, data: `data:image/png;base64,${image.data}` }] }, 'no data: prefix'],
    [{ questions: { q: Decisions.score('How?', ['a', 'a']) } }, 'must not repeat a label'],
  ])('%j is invalid', async (fields, message) => {
    const error = await failure(client.ask({ ...oneQuestion, ...fields }));
    expect(error).toMatchObject({ code: 'decision_invalid', message: expect.stringContaining(message) });
  });

  test.each([
    [1, 100],
    [undefined, 3000],
    [1e9, 15_000],
  ])('a timeoutMs of %s is %i ms, even for a provider that ignores its signal', async (timeoutMs, clamped) => {
    vi.useFakeTimers();
    const call = failure(
      createDecisions({ providers: [custom('deaf', () => new Promise(() => {}))] }).ask({ ...oneQuestion, timeoutMs }),
    );
    await vi.advanceTimersByTimeAsync(clamped);
    vi.useRealTimers();
    expect(await call).toMatchObject({
      code: 'decision_timeout',
      status: 504,
      message: `deaf did not answer within ${clamped} ms.`,
    });
  });
});

describe('failures', () => {
  test('a signal ends the call with its own reason, and with no fallback', async () => {
    const controller = new AbortController();
    const reason = new DecisionError('decision_timeout', 'Mine.');
    const { providers, contacted } = await hosts({ jev: () => controller.abort(reason) });
    const ask = () => createDecisions({ providers }).ask({ ...request, signal: controller.signal });
    await expect(ask()).rejects.toBe(reason);
    expect(contacted()).toEqual(['jev']);
    await expect(ask()).rejects.toBe(reason);
    expect(contacted()).toEqual([]);
  });

  test('when both fail, the error tells both causes', async () => {
    const { providers } = await hosts({ jev: hang, openai: reply({ error: { message: 'Busy' } }, 503) });
    const error = await failure(createDecisions({ providers }).ask({ ...request, timeoutMs: 500 }));
    expect(error).toMatchObject({
      code: 'decision_unavailable',
      status: 503,
      decisionId: expect.stringMatching(/^dec_/),
    });
    expect(error.message).toMatch(/jev did not answer within 500 ms.*Fallback: openai/);
  });

  test('with no keys, the error names the variables', async () => {
    const error = await failure(Decisions.ask(request));
    expect(error).toMatchObject({
      code: 'decision_disabled',
      message: expect.stringMatching(/TYPESAFE_API_KEY.*OPENAI_API_KEY/),
    });
  });

  test('a provider cannot change what answers are read against, or what the fallback is sent', async () => {
    const { providers, jev } = await hosts();
    const meddler = custom('meddler', async (sent) => {
      Reflect.set(sent.state, 'message', 'changed');
      sent.questions.mood.levels.sort();
    });
    const result = await createDecisions({ providers: [meddler, providers[0]] }).ask(request);
    expect(Object.keys(result.answers.mood.probabilities)).toEqual(['calm', 'annoyed', 'angry']);
    expect(jev.requests[0].body.state).toEqual(state);
  });

  test("a custom provider's own error reaches nobody whole", async () => {
    const careless = custom('careless', (sent) => {
      throw Object.assign(new Error(`Cannot post ${JSON.stringify(sent.state)}`), { config: sent });
    });
    const error = await failure(createDecisions({ providers: [careless] }).ask(request));
    expect(error).toMatchObject({ code: 'decision_unavailable', provider: 'careless' });
    expect(inspect(error, { depth: null })).not.toContain('kettle');
  });
});

test('the built SDK configures itself from the environment on first use, and lets the process end', async () => {
  const { jev } = await hosts();
  const { stdout, code } = await runScript(`
    import { Decisions } from '@decisions/sdk';
    process.env.TYPESAFE_BASE_URL = '${jev.url}';
    console.log((await Decisions.ask(${JSON.stringify(request)})).answers.team.choice);
  `);
  expect([stdout, code]).toEqual(['billing\n', 0]);
});

test('options are never dropped because the question is missing', async () => {
  const { providers, contacted } = await hosts();
  const error = await failure(createDecisions({ providers }).ask(request, undefined, { region: 'eu' }));
  expect([error.code, contacted()]).toEqual(['decision_invalid', []]);
});

test('two failures name their providers and causes', async () => {
  const { url } = await serve((response) => response.destroy());
  const busy = custom('second', () => Promise.reject(new DecisionError('decision_unavailable', 'Busy.')));
  const client = createDecisions({ providers: [custom('first', () => fetch(url)), busy] });
  expect((await failure(client.ask(oneQuestion))).message).toMatch(
    /^first failed. fetch failed \(\w+\).* Fallback: second: Busy.$/,
  );
});
