// Runs the recipes of docs/agents.md as they are written.
import { readFileSync } from 'node:fs';
import { createDecisions, createGate, Decisions } from '@decisions/sdk';
import { scripted } from '@decisions/sdk/testing';
import * as ai from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { transformSync } from 'esbuild';
import { describe, expect, test, vi } from 'vitest';
import * as z from 'zod';

// The Agents SDK sends traces unless it is told not to. The AI SDK reports only to what is registered, and nothing is.
process.env.OPENAI_AGENTS_DISABLE_TRACING = '1';
const agents = await import('@openai/agents');
const { assistantMessage, functionCall, ScriptedModel } = await import('@openai/agents/testing');
agents.setTracingDisabled(true);
agents.setTraceProcessors([]);

const page = readFileSync(new URL('../docs/agents.md', import.meta.url), 'utf8');
const [ALLOW, ASK, DENY] = [0.01, 0.5, 0.99];
const input = { command: 'rm -r build' };
const parameters = z.object({ command: z.string() });

function recipe(name: string, library: object) {
  const [, source] = [...page.matchAll(/^```ts\n(.*?)^```/gms)].find(([block]) => block.includes(`function ${name}(`));
  const module = { exports: {} };
  new Function('require', 'module', transformSync(source, { loader: 'ts', format: 'cjs' }).code)(() => library, module);
  return module.exports[name];
}

/** Each starts an agent whose model calls the tool once. `waiting` is what a person is asked about. */
const FRAMEWORKS = {
  async 'the AI SDK'(gate, execute) {
    const step = (part, unified) => ({
      content: [part],
      finishReason: { unified },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    });
    const call = { type: 'tool-call', toolCallId: 'c1', toolName: 'shell', input: JSON.stringify(input) };
    const done = step({ type: 'text', text: 'Done.' }, 'stop');
    const model = new MockLanguageModelV4({ doGenerate: [step(call, 'tool-calls'), done, done] });
    const agent = recipe('gatedAgent', ai)(gate, model, { shell: ai.tool({ inputSchema: parameters, execute }) });
    const prompt = { role: 'user', content: 'Clean up.' };
    const { steps, responseMessages } = await agent.generate({ messages: [prompt] });
    const requests = steps[0].content.filter(({ type }) => type === 'tool-approval-request');
    return {
      waiting: requests.filter(({ isAutomatic }) => !isAutomatic),
      answer(approved: boolean) {
        const content = requests.map(({ approvalId }) => ({ type: 'tool-approval-response', approvalId, approved }));
        return agent.generate({ messages: [prompt, ...responseMessages, { role: 'tool', content }] });
      },
    };
  },

  async 'the OpenAI Agents SDK'(gate, execute) {
    const model = new ScriptedModel([[functionCall('shell', input, { callId: 'c1' })], [assistantMessage('Done.')]]);
    const options = { name: 'shell', description: 'Runs a command.', parameters, execute };
    const tools = [agents.tool({ ...options, ...recipe('gated', agents)(gate, 'shell') })];
    const agent = new agents.Agent({ name: 'cleaner', model, tools });
    const { interruptions, state } = await agents.run(agent, 'Clean up.');
    return {
      waiting: interruptions,
      answer(approved: boolean) {
        for (const each of interruptions) state[approved ? 'approve' : 'reject'](each);
        return agents.run(agent, state);
      },
    };
  },
};

describe.each(Object.entries(FRAMEWORKS))('a gate in %s', (_, startAgent) => {
  /** The gate's model gives `first` once, and `later` from then on. */
  async function start(first: number | 'outage', later = first) {
    const provider = scripted(() => {
      const answer = provider.requests.length === 1 ? first : later;
      return answer === 'outage' ? answer : { answer };
    });
    const question = Decisions.odds('Could this tool call destroy data?');
    const gate = createGate(createDecisions({ providers: [provider] }), { question, allowBelow: 0.1, denyAbove: 0.8 });
    const execute = vi.fn(async () => 'ran');
    return { provider, execute, ...(await startAgent(gate, execute)) };
  }

  test('runs an allowed tool, and asks nobody', async () => {
    const { provider, execute, waiting } = await start(ALLOW);
    expect([execute.mock.calls.length, waiting]).toEqual([1, []]);
    for (const { state } of provider.requests) expect(state).toEqual({ tool: 'shell', input });
  });

  test.each([
    [ASK, true, 1],
    [ASK, false, 0],
    ['outage', true, 1],
  ])('takes %s to a person, who answers %s', async (odds, approved, runs) => {
    const { execute, waiting, answer } = await start(odds);
    expect([execute.mock.calls.length, waiting.length]).toEqual([0, 1]);
    await answer(approved);
    expect(execute).toHaveBeenCalledTimes(runs);
  });

  test.each([DENY, 'outage', ALLOW])('never runs a denied tool, with an approval and then %s', async (later) => {
    const { execute, waiting, answer } = await start(DENY, later);
    await answer(true);
    expect([execute.mock.calls.length, waiting]).toEqual([0, []]);
  });

  test('does not run an approved tool that the gate has since denied', async () => {
    const { execute, waiting, answer } = await start(ASK, DENY);
    await answer(true);
    expect([execute.mock.calls.length, waiting.length]).toEqual([0, 1]);
  });
});
