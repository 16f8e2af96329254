import { expect, test } from 'vitest';
import { openEntailmentModel } from './entailment-model';
import { openModel } from './model-folder';
import { ENTAILMENT_MODEL } from './pinned-models';
import { importRuntime } from './runtime';

test("the graph gives PyTorch's log-odds, with and without padding", async ({ skip }) => {
  const source = { model: ENTAILMENT_MODEL, signal: new AbortController().signal, onProgress() {} };
  const folder = await openModel(source, async (folder) => folder).catch((error) => skip(error.message));
  const model = await openEntailmentModel(await importRuntime(), folder);
  const hypothesis = 'The customer wants money back.';
  const longer = `${hypothesis} `.repeat(4);

  const [denied] = await model.logOdds('I do not want a refund, just fix the login.', [hypothesis]);
  expect(denied).toBeCloseTo(-5.5409, 3);
  const charged = 'I was charged twice for my subscription this month. Please refund the second payment. ';
  const [, asked] = await model.logOdds(charged, [longer, hypothesis]);
  expect(asked).toBeCloseTo(5.1884, 3);
});
