import { createRouter } from '@decisions/router';
import { Decisions } from '@decisions/sdk';
import { expect, test, vi } from 'vitest';
import {
  custom,
  failure,
  hosts,
  image,
  oddsReply,
  oneQuestion,
  questions,
  request,
} from '../../../../tooling/kit/fixtures';

const client = createRouter({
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
  for (const count of [least, most]) expect(client.explain({ ...oneQuestion, ...fields(count) }).provider).toBe('any');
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
    createRouter({ providers: [custom('deaf', () => new Promise(() => {}))] }).ask({ ...oneQuestion, timeoutMs }),
  );
  await vi.advanceTimersByTimeAsync(clamped);
  vi.useRealTimers();
  expect(await call).toMatchObject({
    code: 'decision_timeout',
    status: 504,
    message: `deaf did not answer within ${clamped} ms.`,
  });
});

test('options are never dropped because the question is missing', async () => {
  const { providers, contacted } = await hosts();
  const error = await failure(createRouter({ providers }).ask(request, undefined, { region: 'eu' }));
  expect([error.code, contacted()]).toEqual(['decision_invalid', []]);
});

test.each([
  [
    'a Buffer',
    () => ({ state: { photo: Buffer.alloc(5e7) } }),
    'state.photo is binary data. Give it as text, or a picture as base64 in images',
  ],
  ['a Uint8Array', () => ({ state: [new Uint8Array(2e7)] }), 'state[0] is binary data'],
  [
    'many images',
    () => ({
      images: Array(1000).fill({
        get data() {
          throw new Error('Read');
        },
      }),
    }),
    'images must have at most 4 images',
  ],
  ['shared members', () => ({ state: doubled(40) }), 'state must have at most 120,000 characters'],
  ['a long array', () => ({ state: Array(1e9) }), 'state must have at most 120,000 characters'],
  [
    'many questions',
    () => ({ questions: { ...Array(200_000).fill(null) } }),
    'must have 1 to 64 questions, not 200,000',
  ],
  [
    'shared members in a question',
    () => ({ questions: { q: { type: 'odds', instructions: doubled(40) } } }),
    'values in all',
  ],
])('%s is refused before it is copied', async (_, fields, message) => {
  const client = createRouter({ providers: [custom('mine', async () => oddsReply())] });
  const { state, questions, images } = { ...oneQuestion, ...fields() };
  await expect(client.ask({ state, questions, images })).rejects.toThrow(message);
  await expect(client.run({ name: 'spam', questions }, state, { images, stored: true })).rejects.toThrow(message);
});

test.each([
  ['members from toJSON', { state: { toJSON: () => doubled(40) } }, 'past 500000 values'],
  ['a text', { state: Array(400).fill('€'.repeat(1e6)) }, 'past 32000000 characters'],
  ['a name', { state: Array(400).fill({ ['x'.repeat(1e6)]: 1 }) }, 'past 32000000 characters'],
  [
    'a text in a question',
    { questions: { q: { type: 'odds', instructions: Array(400).fill('x'.repeat(1e6)) } } },
    'past 32000000 characters',
  ],
])('the copy stops early at input that repeats %s', async (_, fields, message) => {
  const client = createRouter({ providers: [custom('mine', async () => oddsReply())] });
  await expect(client.ask({ ...oneQuestion, ...fields })).rejects.toThrow(message);
});

function doubled(times: number) {
  return times === 0 ? ['x'] : Array(2).fill(doubled(times - 1));
}
