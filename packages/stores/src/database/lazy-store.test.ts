import { createDecisions } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';
import { expect, test, vi } from 'vitest';

const fault = vi.hoisted(() => ({ isOn: true }));
vi.mock('../sqlite/database', async (importOriginal) => {
  const { storeIn } = await importOriginal();
  return {
    get storeIn() {
      if (fault.isOn) throw new Error('EMFILE: too many open files');
      return storeIn;
    },
  };
});

test("no call is answered while the store's code cannot load, and billing starts once it can", async () => {
  const provider = scripted();
  const client = createDecisions({ providers: [provider], store: 'sqlite::memory:' });
  const ask = () => client.ask('text', client.odds('So?'));
  await expect(ask()).rejects.toMatchObject({ code: 'decision_disabled', message: expect.stringContaining('EMFILE') });
  expect(provider.requests).toEqual([]);
  await client.close();

  fault.isOn = false;
  await ask();
  expect((await client.logs.list()).rows).toHaveLength(1);
  await client.close();
});
