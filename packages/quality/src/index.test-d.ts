import { createDecisions, Decisions, defineDecision } from '@decisions/sdk';
import { calibrate, compare, evaluate } from '@decisions/sdk/quality';
import { expectTypeOf } from 'vitest';

const client = createDecisions();
const triage = defineDecision({
  name: 'triage',
  questions: {
    refund: Decisions.odds('Refund?'),
    team: Decisions.choice('Team?', { billing: null, tech: null }),
    mood: Decisions.score('Mood?', ['calm', 'angry']),
  },
});

const scored = await evaluate(client, triage, [
  { state: 'text', labels: { team: 'billing' } },
  { state: { message: 'text' }, labels: { refund: true } },
]);
expectTypeOf<keyof typeof scored.questions>().toEqualTypeOf<'team' | 'refund'>();
expectTypeOf(compare(scored, scored).questions.team.fixed).toEqualTypeOf<number>();

const stored = await evaluate(client, 'triage', [{ state: 'text', labels: { team: 'any', refund: false } }]);
expectTypeOf(stored.questions.team.accuracy).toEqualTypeOf<number | null>();

const { decision } = await calibrate(client, triage, [{ state: 'text', labels: { mood: 'calm' } }], { maxError: 0.1 });
expectTypeOf(decision).toEqualTypeOf<typeof triage>();

// @ts-expect-error Not an option.
await evaluate(client, triage, [{ state: 'text', labels: { team: 'sales' } }]);
// @ts-expect-error Yes-or-no takes a boolean.
await calibrate(client, triage, [{ state: 'text', labels: { refund: 'yes' } }]);
// @ts-expect-error Not a provider of this client.
await evaluate(client, triage, [], { provider: 'other' });
