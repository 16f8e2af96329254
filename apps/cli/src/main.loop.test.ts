// Real banking questions, through everything that follows an answer, on the local model and SQLite.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDecisions } from '@decisions/sdk';
import { local } from '@decisions/sdk/local';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cliIn } from '../../../tooling/kit/cli';
import { hasReferenceData, NO_REFERENCE_DATA, referencePath } from '../../../tooling/kit/reference-data';

const read = (file: string) => readFileSync(referencePath(`labelled/${file}`), 'utf8');

test('publish, run, review, calibrate from the log, shadow a rewording, publish it', { timeout: 300_000 }, async ({
  skip,
}) => {
  skip(!hasReferenceData, NO_REFERENCE_DATA);
  const model = local();
  await model.load({ kinds: ['choice'] }).catch((error) => skip(error.message));
  const all = parse(read('support-intents.csv'), { columns: true });
  const [tickets] = fc.sample(fc.shuffledSubarray(all, { minLength: 900 }), { seed: 1, numRuns: 1 });
  const truth = new Map(tickets.map(({ text, label }) => [text, label]));
  const reworded = JSON.parse(read('support-intents.question.json'));
  const terse = { ...reworded, options: Object.fromEntries(Object.keys(reworded.options).map((id) => [id, id])) };
  const decision = (intent) => ({ name: 'intent', questions: { intent }, timeoutMs: 15_000, review: { auditRate: 1 } });
  const { run, json, cwd } = cliIn({ 'terse.json': decision(terse), 'reworded.json': decision(reworded) });

  /** One run of an application, and then of its reviewers. */
  async function serve(from: number, to: number) {
    const client = createDecisions({ providers: [model], store: `sqlite:${join(cwd, '.decisions/decisions.db')}` });
    const results = [];
    for (const { text, label } of tickets.slice(from, to)) {
      const { answers, decisionVersion } = await client.run('intent', text);
      results.push({ ...answers.intent, decisionVersion, isRight: answers.intent.choice === label });
    }
    for (const { decisionId, state } of await client.reviews.pending({ decisionName: 'intent', limit: 1000 }))
      await client.reviews.label(decisionId, { intent: truth.get(state) });
    await client.close();
    return results;
  }

  await json('push terse.json --publish');
  const first = await serve(0, 450);
  const accuracy = first.filter(({ isRight }) => isRight).length / 450;
  expect((await json('quality intent')).groups).toMatchObject([{ version: 1, calls: 450, audited: 450, accuracy }]);

  const [finding] = (await json('calibrate intent --from-log --max-error 0.15 --write')).questions.intent;
  expect(finding.kept).toBeGreaterThan(150);
  await json('publish intent 2');
  await json('push reworded.json');
  await json('shadow intent 3 --share 1');
  const second = await serve(450, 890);
  expect(second.every(({ calibrated, decisionVersion }) => calibrated && decisionVersion === 2)).toBe(true);
  const kept = second.filter(({ uncertain }) => !uncertain);
  const errorAmongKept = kept.filter(({ isRight }) => !isRight).length / kept.length;
  expect(errorAmongKept).toBeLessThan(0.15);

  const { groups, alarms, shadow } = await json('quality intent');
  expect(groups[0]).toMatchObject({ version: 2, calls: 440, errorAmongKept: expect.closeTo(errorAmongKept) });
  expect(alarms).toEqual([]);
  expect(shadow).toMatchObject({ version: 3, liveVersion: 2, questions: [{ better: 'shadow' }] });

  await json('publish intent 3');
  expect(await serve(890, 900)).toMatchObject(Array(10).fill({ decisionVersion: 3 }));
  expect(await run('quality intent --json')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('"shadow":null'),
  });
});
