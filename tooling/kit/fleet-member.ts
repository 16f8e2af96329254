import { join } from 'node:path';
import { vi } from 'vitest';
import { type Finished, ROOT, startNode } from './run-node';

/** What a member's simulated provider charges, in actions. */
export const MEMBER_PRICE = 0.002;

/**
 * The scripts can use `client`, `sleep(ms)`, `ask(client)`, which notes the outcome and says whether it was an answer,
 * and `startHangingCalls(count)`, which resolves once that many calls have been admitted that will never end.
 */
export interface MemberPlan {
  /** Where the SDK is imported from. Default: the last build. */
  readonly sdk?: string;
  /** Runs before the member is ready. */
  readonly prepare?: string;
  /** Runs on `go`. The client is then closed. */
  readonly work: string;
}

export interface Member {
  /** Resolves once it has opened the store and prepared. */
  readonly ready: Promise<unknown>;
  go(): void;
  kill(): void;
  /** The `decisionId` of each answer so far. */
  answered(): string[];
  /** The code of each error so far. */
  refused(): string[];
  readonly finished: Promise<Finished>;
}

/** Starts one process of a fleet on `store`. It waits for `go`, so that members work at the same time. */
export function startMember(store: string, plan: MemberPlan): Member {
  const { child, output, finished } = startNode(['--input-type=module', '--eval', scriptOf(plan)], {
    cwd: join(ROOT, 'apps/example'),
    env: { DECISIONS_STORE: store },
  });
  const noted = (word: string): string[] => output().match(new RegExp(`(?<=^${word} ).*(?=\n)`, 'gm')) ?? [];
  const becomeReady = async (): Promise<void> => {
    await vi.waitUntil(() => output().startsWith('ready\n') || child.exitCode !== null, { timeout: 60_000 });
    if (child.exitCode !== null) throw new Error(`A member ended before it was ready: ${(await finished).stderr}`);
  };
  return {
    ready: becomeReady(),
    go: () => void child.kill('SIGUSR2'),
    kill: () => void child.kill('SIGKILL'),
    answered: () => noted('answered'),
    refused: () => noted('refused'),
    finished,
  };
}

function scriptOf({ sdk = '@decisions/sdk', prepare = '', work }: MemberPlan): string {
  return `
    import { once } from 'node:events';
    import { setTimeout as sleep } from 'node:timers/promises';
    import { createDecisions } from ${JSON.stringify(sdk)};

    let hanging = 0;
    const simulated = {
      id: 'simulated',
      models: ['simulated-1'],
      price: { actions: ${MEMBER_PRICE} },
      abilities: { questions: ['odds'] },
      async decide({ state }) {
        if (state === 'hang') await new Promise(() => hanging++);
        await sleep(20);
        return { answers: { yes: { value: { type: 'odds', odds: 0.8 } } } };
      },
    };
    const client = createDecisions({ providers: [simulated] });
    const request = { state: 'text', questions: { yes: { type: 'odds', instructions: 'Is it so?' } }, timeoutMs: 60000 };
    const ask = (payer) => payer.ask(request).then(
      ({ decisionId }) => (console.log('answered', decisionId), true),
      ({ code }) => (console.log('refused', code), false),
    );
    async function startHangingCalls(count) {
      for (let call = 0; call < count; call++) client.ask({ ...request, state: 'hang' });
      while (hanging < count) await sleep(5);
    }

    await client.credits.balance();
    ${prepare}
    const keepAlive = setInterval(() => {}, 1000);
    const go = once(process, 'SIGUSR2');
    console.log('ready');
    await go;
    clearInterval(keepAlive);
    ${work}
    await client.close();`;
}
