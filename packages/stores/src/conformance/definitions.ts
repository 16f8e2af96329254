import { deepStrictEqual as equal, ok } from 'node:assert';
import { AWKWARD, type Check } from './check';

export const DEFINITION_CHECKS: Readonly<Record<string, Check>> = {
  async 'versions count up, publish and roll back'(store, org) {
    const key = { org, agent: 'a', name: AWKWARD };
    equal(await store.pushDefinition(key, '{"b":1,"a":2}'), { version: 1, created: true });
    equal(await store.pushDefinition(key, '{"b":1,"a":2}'), { version: 1, created: false });
    equal(await store.readDefinition(key), undefined);
    const pushed = await Promise.all(['2', '3', '4'].map((json) => store.pushDefinition(key, json)));
    equal(pushed.map(({ version }) => version).sort(), [2, 3, 4]);
    for (const version of [3, 1, 5]) equal(await store.publishDefinition(key, version), version !== 5);
    equal((await store.readDefinition(key))?.json, '{"b":1,"a":2}');
    equal((await store.readDefinition(key, 3))?.current, false);
    equal(
      (await store.listDefinitions(key)).filter(({ current }) => current).map(({ version }) => version),
      [1],
    );
  },

  async 'no definition crosses an org or an agent'(store, org) {
    const key = { org, agent: 'a', name: 'n' };
    await store.pushDefinition(key, '1');
    await store.publishDefinition(key, 1);
    for (const other of [{ agent: 'A' }, { org: `${org}-2` }].map((change) => ({ ...key, ...change }))) {
      equal(await store.readDefinition(other), undefined);
      equal(await store.publishDefinition(other, 1), false);
      equal(await store.listDefinitions(other), []);
    }
  },

  async 'a name has one shadow, which every version gives'(store, org) {
    const key = { org, agent: 'a', name: AWKWARD };
    for (const json of ['1', '2']) await store.pushDefinition(key, json);
    await store.publishDefinition(key, 1);
    const others = [{ name: 'other' }, { agent: 'b' }, { org: `${org}-2` }].map((other) => ({ ...key, ...other }));
    for (const other of others) await store.pushDefinition(other, '1');
    await store.shadowDefinition(key, { version: 2, share: 1 });
    await store.pushDefinition(key, '3');
    for (const shadow of [{ version: 3, share: 0.1 }, undefined]) {
      await store.shadowDefinition(key, shadow);
      const listed = (await store.listDefinitions(key)).filter(({ name }) => name === AWKWARD);
      const given = [await store.readDefinition(key), await store.readDefinition(key, 2), ...listed];
      equal(
        given.map((each) => each?.shadow),
        Array(5).fill(shadow),
      );
      for (const other of others) ok(!(await store.readDefinition(other, 1))?.shadow, 'Another name has the shadow.');
    }
  },
};
