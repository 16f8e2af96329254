// Someone who writes a provider against the protocol, checks it with the kit, and routes to it.
import {
  contentText,
  type DecideOptions,
  DecisionError,
  type DecisionProvider,
  type DecisionRequest,
  type ProviderAbilities,
  type ProviderPrice,
  type ProviderReply,
} from '@decisions/protocol';
import { createRouter } from '@decisions/router';
import { checkProvider, scripted } from '@decisions/testing';

class Keywords implements DecisionProvider<'keywords'> {
  readonly id = 'keywords';
  readonly models = ['keywords-1'];
  readonly price: ProviderPrice = { actions: 0.001, costUsd: ({ inputTokens = 0 }) => inputTokens / 4 };
  readonly abilities: ProviderAbilities<false> = { questions: ['odds'] };

  async decide({ state, questions }: DecisionRequest, { signal }: DecideOptions): Promise<ProviderReply> {
    signal?.throwIfAborted();
    if (state === 'down') throw new DecisionError('decision_unavailable', 'Down.', { reason: 'network' });
    if (state === 'rude') throw new DecisionError('decision_rejected', 'Declined.', { upstreamStatus: 400 });
    const value = { type: 'odds', odds: contentText(state).includes('prize') ? 0.9 : 0.1 } as const;
    const answers = Object.fromEntries(Object.keys(questions).map((id) => [id, { value }]));
    return { model: 'keywords-1', answers, usage: { inputTokens: 2 } };
  }
}

async function main(): Promise<void> {
  console.log((await checkProvider(new Keywords())).length > 0);
  const client = createRouter({ providers: [new Keywords(), scripted({ spam: 0.5 })] });
  const ask = (state: string) => client.ask({ state, questions: { spam: client.odds('Spam?') } });
  const { answers, model, actions, costUsd } = await ask('Win a prize');
  console.log(JSON.stringify(answers), model, actions, costUsd);
  const { provider, fallback } = await ask('down');
  console.log(provider satisfies 'keywords' | 'scripted', fallback?.from, fallback?.reason);
  console.log(await ask('rude').catch((error) => error instanceof DecisionError && error.code));
}
void main();
