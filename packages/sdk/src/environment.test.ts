import { Decisions } from '@decisions/sdk';
import { expect, test } from 'vitest';
import { failure, hosts, request } from '../../../tooling/fixtures';
import { runScript } from '../../../tooling/run-node';

test('with no keys, the error names the variables', async () => {
  const error = await failure(Decisions.ask(request));
  expect(error).toMatchObject({
    code: 'decision_disabled',
    message: expect.stringMatching(/TYPESAFE_API_KEY.*OPENAI_API_KEY/),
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
