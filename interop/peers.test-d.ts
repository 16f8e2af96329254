// Checked by the compiler, and never run: the types that the SDK gives by shape must fit the real ones.
import { openai } from '@ai-sdk/openai';
import { createDecisions, Decisions } from '@decisions/sdk';
import { fromAiSdk, toAiSdk } from '@decisions/sdk/ai';
import { trace } from '@opentelemetry/api';
import { experimental_decide } from 'ai';
import { expectTypeOf } from 'vitest';

const providers = [fromAiSdk(openai.decisionModel('gpt-6-luna'), { id: 'bridged' })];
const client = createDecisions({ providers, tracer: trace.getTracer('test') });
expectTypeOf(client.explain({ state: '', questions: {} }).provider).toEqualTypeOf<'bridged'>();

const { answers } = await experimental_decide({
  model: toAiSdk(Decisions, { provider: 'jev' }),
  state: '',
  questions: { team: { type: 'choice', instructions: 'Who?', criteria: { billing: null, tech: null } } },
});
expectTypeOf(answers.team.choice).toEqualTypeOf<'billing' | 'tech'>();
