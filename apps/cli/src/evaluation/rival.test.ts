import { expect, test } from 'vitest';
import { cliIn } from '../../../../tooling/kit/cli';
import { hosts, openaiReply, questions } from '../../../../tooling/kit/fixtures';
import { reply, serve } from '../../../../tooling/kit/test-server';

const refunds = { name: 'refunds', questions: { refund: questions.refund } };

async function setUp(strict: object, text = 'Pay me back') {
  const answer = reply({ ...openaiReply, answers: openaiReply.answers.slice(0, 1) });
  const { jev, openai } = await hosts({ openai: answer });
  const eu = await serve(answer);
  const files = {
    'strict.json': { ...refunds, ...strict },
    'loose.json': refunds,
    'pinned.json': { ...refunds, provider: 'jev' },
    'in.csv': `text,refund\n${text},true\n`,
  };
  const { run } = cliIn(files, {
    TYPESAFE_BASE_URL: jev.url,
    OPENAI_BASE_URL: openai.url,
    OPENAI_EU_BASE_URL: eu.url,
    OPENAI_API_KEY: 'key',
    OPENAI_ZERO_RETENTION: '1',
  });
  const compare = (first: string, against: string) =>
    run(`eval ${first} in.csv --label refund=refund --cache 0 --against ${against}`);
  return { run, compare, openai, sent: () => [jev, openai, eu].map(({ requests }) => requests.length) };
}

const LIMITS: [limit: object, flag: string, sent: number[]][] = [
  [{ region: 'eu' }, '--region eu', [0, 0, 2]],
  [{ zeroRetention: true }, '--zero-retention', [0, 2, 0]],
];

test.each(LIMITS)("a rival file or version runs under the first side's %j", async (limit, _flag, expected) => {
  const { run, compare, sent } = await setUp(limit);
  expect(await compare('strict.json', 'loose.json')).toMatchObject({ code: 0 });
  expect(sent()).toEqual(expected);
  await run('push loose.json');
  expect(await compare('strict.json', '1')).toMatchObject({ code: 0 });
  expect(sent()).toEqual(expected.map((count) => 2 * count));
});

test.each(LIMITS)('a rival that pins its way out of %j is refused before anything is sent', async (limit) => {
  const { compare, sent } = await setUp(limit);
  for (const against of ['pinned.json', 'jev']) {
    expect((await compare('strict.json', against)).stderr).toMatch(/cannot be asked.*provider is jev/);
  }
  expect(sent()).toEqual([0, 0, 0]);
});

test.each(LIMITS)(
  'a first side that lacks the %j of its rival is refused, until it has %s',
  async (limit, flag, expected) => {
    const { compare, sent } = await setUp(limit);
    expect((await compare('loose.json', 'strict.json')).stderr).toContain(`Add ${flag}`);
    expect(sent()).toEqual([0, 0, 0]);
    expect(await compare('loose.json', `strict.json ${flag}`)).toMatchObject({ code: 0 });
    expect(sent()).toEqual(expected);
  },
);

test('another model is asked in the first side’s region', async () => {
  const { compare, sent } = await setUp({ region: 'eu', provider: 'openai' });
  expect(await compare('strict.json', 'openai:gpt-6-other')).toMatchObject({ code: 0 });
  expect(sent()).toEqual([0, 0, 2]);
});

test('a rival is not sent the secrets that the first side masks', async () => {
  const { compare, openai } = await setUp({ maskSecrets: true }, 'password=swordfish');
  await compare('strict.json', 'loose.json --provider openai');
  expect(openai.requests.map(({ text }) => text.includes('swordfish'))).toEqual([false, false]);
});
