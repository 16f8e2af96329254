// Checked by the compiler, and never run: the protocol's types go into the SDK, and name what comes out.
import type * as protocol from '@decisions/protocol';
import { parseRequest, questionSchema } from '@decisions/protocol';
import type * as sdk from '@decisions/sdk';
import { createDecisions, createGate, Decisions, defineDecision } from '@decisions/sdk';
import { type Script, scripted } from '@decisions/sdk/testing';
import { expectTypeOf } from 'vitest';

declare const team: protocol.ChoiceQuestion<'a' | 'b'>;
declare const size: protocol.ScoreQuestion<'small' | 'large'>;
declare const spam: protocol.OddsQuestion;
const questions = { team, size, spam };
const parsed = questionSchema.parse({});
const request = parseRequest({});

type Team = protocol.ChoiceAnswer<'a' | 'b'> | protocol.RefusedAnswer;
type Size = protocol.ScoreAnswer<'small' | 'large'> | protocol.RefusedAnswer;
type Spam = protocol.OddsAnswer | protocol.RefusedAnswer;
type Answers = { readonly team: Team; readonly size: Size; readonly spam: Spam };

expectTypeOf(await Decisions.ask('text', team)).toEqualTypeOf<Team>();
expectTypeOf(await Decisions.ask('text', size)).toEqualTypeOf<Size>();
expectTypeOf(await Decisions.ask('text', parsed)).toEqualTypeOf<protocol.ClientAnswer>();
expectTypeOf((await Decisions.ask({ state: 'text', questions })).answers).toEqualTypeOf<Answers>();
expectTypeOf((await Decisions.ask(request)).answers.any).toEqualTypeOf<protocol.ClientAnswer | undefined>();

const structured = await Decisions.ask('text', {
  type: 'choice',
  instructions: { ask: 'Who?' },
  options: { a: ['x'], b: null },
});
expectTypeOf(structured).toEqualTypeOf<Team>();

const handle = defineDecision({ name: 'triage', questions });
const literal = { name: 'triage', questions };
expectTypeOf((await Decisions.run(handle, 'text')).answers).toEqualTypeOf<Answers>();
expectTypeOf((await Decisions.run(literal, 'text')).answers).toEqualTypeOf<Answers>();
expectTypeOf((await Decisions.run<typeof questions>('triage', 'text')).answers).toEqualTypeOf<Answers>();
for await (const { result } of Decisions.batch(literal, ['text'])) {
  expectTypeOf(result?.answers).toEqualTypeOf<Answers | undefined>();
}
Decisions.batch(defineDecision({ name: 'parsed', questions: request.questions }), ['text']);
Decisions.explain(request);
Decisions.explain(handle, 'text');
Decisions.definitions.push(handle);

const cutOffs = { allowBelow: 0.1, denyAbove: 0.9 };
const sizeGate = createGate(Decisions, { question: size, ...cutOffs });
expectTypeOf((await sizeGate('text')).answer).toEqualTypeOf<Size | undefined>();
const parsedGate = createGate(Decisions, { question: parsed, ...cutOffs });
expectTypeOf((await parsedGate('text')).answer?.type).toEqualTypeOf<'odds' | 'score' | 'refused' | undefined>();
// @ts-expect-error A gate cannot judge by a choice.
createGate(Decisions, { question: team, ...cutOffs });

scripted<typeof questions>({ team: 'a', size: 'large', spam: 0.1 });
expectTypeOf<{ team: 'c' }>().not.toExtend<Script<typeof questions>>();

// A library that imports only the protocol takes what a client returns, and hands it back.
const typed: protocol.DecisionResult<typeof questions> = await Decisions.run(handle, 'text');
expectTypeOf(typed).toExtend<protocol.DecisionResult>();
expectTypeOf(typed).toExtend<sdk.DecisionResult<sdk.DecisionQuestions>>();

// Each new name is one shape in both packages, and each old name is what it was.
expectTypeOf<sdk.DecisionResult>().toEqualTypeOf<protocol.DecisionResult>();
expectTypeOf<[sdk.ClientAnswer, protocol.ClientAnswer]>().toEqualTypeOf<[sdk.DecisionAnswer, sdk.DecisionAnswer]>();
type Provided = [protocol.DecisionQuestion, protocol.DecisionRequest, protocol.DecisionAnswer];
expectTypeOf<[sdk.ProviderQuestion, sdk.ProviderRequest, sdk.ProviderAnswer]>().toEqualTypeOf<Provided>();
expectTypeOf<
  [protocol.ProviderQuestion, protocol.ProviderRequest, protocol.ProviderAnswer]
>().toEqualTypeOf<Provided>();

// It can also take the client itself.
const asker: protocol.DecisionAsker = createDecisions();
expectTypeOf(Decisions).toExtend<protocol.DecisionAsker>();
expectTypeOf((await asker.ask({ state: { at: new Date() }, questions })).answers).toEqualTypeOf<Answers>();
declare const withBooleans: sdk.DecisionClient<'mine', true>;
expectTypeOf(withBooleans).toExtend<protocol.DecisionAsker<true>>();
expectTypeOf(withBooleans).not.toExtend<protocol.DecisionAsker>();
