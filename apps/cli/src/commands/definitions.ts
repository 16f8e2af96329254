import type { Command } from 'commander';
import { whole } from '../arguments';
import { readDecisionFile } from '../load-decision';
import { columns } from '../output';
import { withSession } from '../session';

export function addDefinitions(program: Command): void {
  program
    .command('push')
    .description('store a decision file as a new version, unless it is unchanged')
    .argument('<file>')
    .option('--publish', 'also make it current')
    .action((path: string, { publish = false }: { publish?: boolean }, command: Command) =>
      withSession(command, async ({ client: { definitions }, show }) => {
        const { name, version, created } = await definitions.push(await readDecisionFile(path));
        if (publish) await definitions.publish(name, version);
        const { current } = await definitions.get(name, version);
        await show({ name, version, created, current }, () => [
          created ? `Stored ${name} as version ${version}.` : `${name} is unchanged from version ${version}.`,
          current ? 'It is current.' : `To make it current: decisions publish ${name} ${version}`,
        ]);
      }),
    );

  program
    .command('publish')
    .description('make a version current; an older one rolls back')
    .argument('<name>')
    .argument('<version>', 'its number', whole(1))
    .action((name: string, version: number, _flags: unknown, command: Command) =>
      withSession(command, async ({ client, show }) => {
        await client.definitions.publish(name, version);
        await show({ name, version }, () => [`Version ${version} of ${name} is current.`]);
      }),
    );

  program
    .command('versions')
    .description("list a decision's versions")
    .argument('<name>')
    .action((name: string, _flags: unknown, command: Command) =>
      withSession(command, async ({ client, show }) => {
        const versions = (await client.definitions.list()).filter((each) => each.name === name);
        if (versions.length === 0) throw new Error(`This agent has no decision "${name}".`);
        await show(versions, () =>
          columns([
            ['Version', 'Pushed', ''],
            ...versions.map(({ version, pushedAt, current }) => [version, pushedAt, current ? 'current' : '']),
          ]),
        );
      }),
    );

  program
    .command('list')
    .description("list the agent's stored decisions")
    .action((_flags: unknown, command: Command) =>
      withSession(command, async ({ client, show }) => {
        const byName = new Map<string, { name: string; current: number | null; latest: number }>();
        for (const { name, version, current } of await client.definitions.list()) {
          byName.set(name, { name, current: current ? version : (byName.get(name)?.current ?? null), latest: version });
        }
        const all = [...byName.values()];
        await show(all, () =>
          columns([
            ['Name', 'Current', 'Latest'],
            ...all.map(({ name, current, latest }) => [name, current ?? undefined, latest]),
          ]),
        );
      }),
    );
}
