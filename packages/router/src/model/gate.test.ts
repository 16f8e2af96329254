// Draws a mix of faults, publishes, lapses, fallbacks and cache hits, and checks that each `allow` was earned.
import { wordingOf } from '@decisions/router/internal';
import { createDecisions, createGate, Decisions, memoryStore } from '@decisions/sdk';
import { expect, test, vi } from 'vitest';
import { actor, delay, fails, hangs, outcomeOf, seededRandom, useFakeClock } from '../../../../tooling/kit/fake-clock';

useFakeClock();

const RISKS = ['destroys', 'leaks'];

test.each(Array.from({ length: 20 }, (_, index) => index + 1))(
  'no mix of features gives an unearned allow (seed %i)',
  async (seed) => {
    const random = seededRandom(seed);
    const pick = (...items) => items[Math.floor(random() * items.length)];
    const each = (make) => Object.fromEntries(RISKS.map((id) => [id, make(id)]));
    /** A provider tells the state's own odds, or refuses, fails, hangs or answers as another model. */
    const behave = async ({ state }) => {
      const [value, model] = [
        (id) => (random() < 0.05 ? { type: 'refused' } : { type: 'odds', odds: state[id] }),
        pick('m', 'm', 'm', 'new'),
      ];
      const answer = () => delay(pick(5, 200)).then(() => ({ model, answers: each((id) => ({ value: value(id) })) }));
      return pick(answer, answer, answer, answer, fails(), hangs)();
    };
    const weak = actor('weak', behave, { abilities: { questions: ['odds'], weakAnswers: true } });
    const inner = memoryStore();
    let isDown = false;
    const failing =
      (method) =>
      (...input) =>
        isDown ? Promise.reject(new Error('Down')) : inner[method](...input);
    const store = {
      ...inner,
      record: failing('record'),
      hold: failing('hold'),
      readDefinition: failing('readDefinition'),
    };
    const client = createDecisions({ providers: [actor('a', behave).provider, weak.provider], store, onError() {} });

    const versions = [];
    const publish = async () => {
      const questions = each((id) => Decisions.odds(`Is there a risk that it ${id}, ${pick(1, 2)}?`));
      const measured = (provider) => (id) => ({
        ...{
          question: id,
          wording: wordingOf(Decisions.odds(`Is there a risk that it ${id}, ${pick(1, 2)}?`)),
          provider,
          model: 'm',
        },
        ...{ allowBelow: pick(0.1, 0.3), denyAbove: 0.8, maxMissed: 0.05, maxBlocked: 0.02, dangers: 99, safe: 199 },
      });
      const gateCalibration = pick(undefined, RISKS.map(measured('a')), [
        ...RISKS.map(measured('a')),
        ...RISKS.map(measured('weak')),
      ]);
      const cutOffs = each(() => ({ allowBelow: pick(0.1, 0.3), denyAbove: 0.8 }));
      const decision = { name: 'risk', questions, ...(random() < 0.9 && { cutOffs, gateCalibration }) };
      const { version } = await client.definitions.push(decision);
      versions[version] = decision;
      await client.definitions.publish('risk', pick(version, version, 1)).catch(() => {});
    };
    const results = [];
    const judge = async () => {
      const state = each(() => pick(0, 0, 0.2, 0.5, 0.9));
      const options = {
        cache: { ttlSeconds: pick(0, 60) },
        timeoutMs: 300,
        deadlineMs: pick(150, 800),
        hedgeAfterMs: pick(100, 999),
      };
      results.push({ state, ...(await createGate(client, { decision: 'risk', ...options })(state)) });
    };
    await publish();
    const running = [];
    for (let step = 0; step < 80; step++) {
      isDown = random() < 0.1;
      running.push(random() < 0.1 ? publish() : judge());
      await vi.advanceTimersByTimeAsync(pick(0, 100, 400));
    }
    isDown = false;
    await outcomeOf(Promise.all(running).then(() => client.close()));

    for (const { state, verdict, decisionId } of results.filter(({ error }) => !error)) {
      const { decisionVersion, provider, model, answers, gate } = await client.reviews.get(decisionId);
      const { questions, cutOffs, gateCalibration } = versions[decisionVersion];
      const isEarned = (id) => {
        const own = gateCalibration?.find(
          (entry) =>
            entry.question === id &&
            entry.provider === provider &&
            entry.model === model &&
            entry.wording === wordingOf(questions[id]),
        );
        const isVouchedFor = gateCalibration ? state[id] < own?.allowBelow : provider !== 'weak';
        return answers[id].type === 'odds' && state[id] < cutOffs[id].allowBelow && isVouchedFor;
      };
      const isDenied = RISKS.some((id) => answers[id].type === 'odds' && state[id] > 0.8);
      expect([verdict, gate.verdict]).toEqual(
        Array(2).fill(isDenied ? 'deny' : RISKS.every(isEarned) ? 'allow' : 'ask'),
      );
    }
    expect(results.filter(({ error, verdict }) => error && verdict !== 'ask')).toEqual([]);
  },
);
