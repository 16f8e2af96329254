import { once } from 'node:events';
import type { Command } from 'commander';
import { whole } from '../flags/arguments';
import { withSession } from '../session/session';
import { interruption } from '../terminal/interruption';
import { say } from '../terminal/output';

export function addConsole(program: Command): void {
  program
    .command('console')
    .description('serve pages on 127.0.0.1 to review calls and see how a decision does, until Ctrl-C')
    .option('--port <number>', '0 picks a free one', whole(0, 65_535), 0)
    .action(({ port }: { port: number }, command: Command) =>
      withSession(command, async ({ client, org, agent, show }) => {
        const stop = interruption('Stopped.');
        // A store that cannot be read is reported here, and not on the first page.
        await client.logs.list({ limit: 1 });
        // The chart library is slow to load, and other commands should not wait for it.
        const { serveConsole } = await import('../console/server');
        const { url, close } = await serveConsole(client, { org, agent }, port);
        say('Open this address. Whoever has it can read calls and publish. Ctrl-C stops the console.');
        await show({ url }, () => [url]);
        if (!stop.aborted) await once(stop, 'abort');
        await close();
      }),
    );
}
