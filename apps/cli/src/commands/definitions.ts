import { DEFAULT_SHADOW_SHARE } from '@decisions/sdk/internal';
import { type Command, Option } from 'commander';
import { decimal, whole } from '../flags/arguments';
import { readDecisionFile } from '../session/load-decision';
import { withSession } from '../session/session';
import { columns } from '../terminal/columns';
import { percent } from '../terminal/output';

interface ShadowFlags {
  readonly share: number;
  readonly stop?: boolean;
}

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
    .command('shadow')
    .description('run a version unseen beside the current one, to compare them with decisions quality')
    .argument('<name>')
    .argument('[version]', 'its number', whole(1))
    .option('--share <0-1>', 'of live calls', decimal(0.000001, 1), DEFAULT_SHADOW_SHARE)
    .addOption(new Option('--stop', 'stop the shadow').conflicts('share'))
    .action(async (name: string, version: number | undefined, { share, stop }: ShadowFlags, command: Command) => {
      if ((version === undefined) !== Boolean(stop)) command.error('error: give either a version, or --stop.');
      await withSession(command, async ({ client, show }) => {
        await client.definitions.shadow(name, version ?? null, { share });
        await show({ name, version: version ?? null, share: stop ? null : share }, () => [
          stop
            ? `${name} has no shadow now.`
            : `Version ${version} of ${name} shadows ${percent(share)} of live calls. Compare with: decisions quality ${name}`,
        ]);
      });
    });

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
            ...versions.map(({ version, pushedAt, current, shadowShare }) => [
              version,
              pushedAt,
              current ? 'current' : shadowShare ? `shadow on ${percent(shadowShare)}` : '',
            ]),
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
