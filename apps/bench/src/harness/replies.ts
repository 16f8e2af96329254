import { jev, openai } from '@decisions/sdk';
import { startSimulator } from '@decisions/sdk/testing';
import { questionsOf, type WorkloadName } from './workload';

/** The simulator's reply in each wire format, by the last segment of the path that asks for it. */
export async function repliesTo(workload: WorkloadName): Promise<Record<string, string>> {
  const simulator = await startSimulator();
  const replies: Record<string, string> = {};
  const record = async (url: string, init: RequestInit): Promise<Response> => {
    const response = await fetch(url, init);
    replies[url.split('/').at(-1) as string] = await response.clone().text();
    return response;
  };
  for (const provider of [
    jev({ baseUrl: simulator.jev.baseUrl, fetch: record }),
    openai({ baseUrl: simulator.openai.baseUrl, apiKey: '', fetch: record }),
  ])
    await provider.decide({ state: 'My payments failed, and I am annoyed.', questions: questionsOf(workload) });
  await simulator.close();
  return replies;
}
