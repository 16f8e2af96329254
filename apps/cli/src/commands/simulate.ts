import { once } from 'node:events';
import { type SimulatedFault, type SimulatorOptions, startSimulator } from '@decisions/sdk/testing';
import type { Command } from 'commander';
import { whole } from '../flags/arguments';
import { interruption } from '../terminal/interruption';
import { print, printJson, say } from '../terminal/output';

interface Flags extends SimulatorOptions {
  readonly jevFault?: SimulatedFault;
  readonly openaiFault?: SimulatedFault;
  readonly times?: number;
  readonly json?: boolean;
}

export function addSimulate(program: Command): void {
  program
    .command('simulate')
    .description('serve simulated Jev and OpenAI answers on 127.0.0.1, until Ctrl-C')
    .option('--port <number>', 'default: any free one', whole(0, 65_535))
    .option('--api-key <key>', 'the only key to accept (default: any, or none)')
    .option('--jev-fault <fault>', 'outage, rate_limit, quota, wrong_key, firewall, hang, reset or malformed')
    .option('--openai-fault <fault>', 'any of those, or refusal')
    .option('--times <count>', 'how many requests get the fault (default: all)', whole(1))
    .action((_flags: unknown, command: Command) => simulate(command.optsWithGlobals<Flags>()));
}

async function simulate({ port, apiKey, jevFault, openaiFault, times, json }: Flags): Promise<void> {
  const stop = interruption('Stopped.');
  const { jev, openai, close } = await startSimulator({ port, apiKey });
  try {
    if (jevFault !== undefined) jev.fail(jevFault, times);
    if (openaiFault !== undefined) openai.fail(openaiFault, times);
    say('Every answer is SIMULATED, by counting words. Ctrl-C stops it.');
    const variables = {
      TYPESAFE_BASE_URL: jev.baseUrl,
      OPENAI_BASE_URL: openai.baseUrl,
      OPENAI_EU_BASE_URL: openai.baseUrl,
      OPENAI_ZERO_RETENTION: '1',
      // OpenAI clients need some key. The user's own is not printed.
      ...(apiKey === undefined && { OPENAI_API_KEY: 'simulated' }),
    };
    await (json ? printJson(variables) : print(...Object.entries(variables).map((pair) => pair.join('='))));
    if (!stop.aborted) await once(stop, 'abort');
  } finally {
    await close();
  }
}
