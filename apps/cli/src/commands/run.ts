import type { DecisionResult, DecisionState, RouteExplanation } from '@decisions/sdk';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { drawAnswer } from '../describe/answer';
import { readImage } from '../files/read-image';
import { readStandardInput } from '../files/read-text';
import { repeated } from '../flags/arguments';
import { type RoutingFlags, toSettings, withDeadlineFlag, withRoutingFlags } from '../flags/routing-flags';
import { loadDecision } from '../session/load-decision';
import { withSession } from '../session/session';
import { columns } from '../terminal/columns';
import { dollars, say } from '../terminal/output';

interface RunFlags extends RoutingFlags {
  readonly message?: string;
  readonly state?: DecisionState;
  readonly image?: string[];
  readonly subject?: string;
  readonly explain?: boolean;
}

export function addRun(program: Command): void {
  const run = program
    .command('run')
    .description('run a decision on one state')
    .argument('<decision>', 'a JSON file, a stored name, or name@version')
    .addOption(new Option('--message <text>', 'the state, as text').conflicts('state'))
    .option('--state <json>', 'the state, as JSON (with neither, standard input is read)', parseState)
    .option('--image <file>', 'add an image; repeatable', repeated)
    .option('--subject <id>', 'the person that the call is about, for the log')
    .option('--explain', 'show the route, and call nobody');

  withDeadlineFlag(withRoutingFlags(run)).action(async (reference: string, flags: RunFlags, command: Command) => {
    const state = flags.message ?? flags.state ?? (flags.explain ? '' : await readState(command, flags));
    const images = await Promise.all((flags.image ?? []).map(readImage));
    await withSession(command, async (session) => {
      // Running a name that is not there is still a call, and belongs in the log.
      const runAnyway = (name: string, version?: number): Promise<unknown> =>
        session.clientFor({}).run(name, state, { version });
      const whenAbsent = flags.explain ? undefined : runAnyway;
      const { definition, handle, namedVersion } = await loadDecision(session.client, reference, whenAbsent);
      const options = { ...toSettings(flags), images, subject: flags.subject };
      const settings = { ...definition, ...options };
      const client = session.clientFor(settings);
      if (flags.explain) {
        const route = client.explain(definition, state, options);
        return session.show(route, () => describeRoute(route));
      }
      await session.prepare(settings);
      const result = await client.run(handle, state, { ...options, version: namedVersion });
      await session.show(result, () => describeResult(result));
    });
  });
}

function parseState(text: string): DecisionState {
  const state = structure(text);
  if (state === undefined)
    throw new InvalidArgumentError('It must be a JSON object or array. For plain text, use --message.');
  return state;
}

async function readState(command: Command, { image }: RunFlags): Promise<DecisionState> {
  const text = (await readStandardInput()).trim();
  if (text === '' && !image) command.error('error: give the state with --message, --state or standard input.');
  const state = structure(text) ?? text;
  if (state === text && text.startsWith('{')) say('Standard input is not valid JSON, so it is sent as text.');
  return state;
}

function structure(text: string): object | undefined {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function describeRoute(route: RouteExplanation): string[] {
  const { provider, model, rule, fallback, region, zeroRetention, wouldAsk } = route;
  return columns(
    Object.entries({
      provider,
      model,
      rule,
      fallback: fallback ?? 'none',
      region: region ?? 'any',
      'zero retention': zeroRetention ? 'yes' : 'no',
      ...(wouldAsk && { 'switched on': wouldAsk.join(', then ') || 'neither' }),
    }),
  );
}

function describeResult(result: DecisionResult): string[] {
  const { answers, gate, provider, model, rule, fallback, cached, actions, costUsd, durationMs, decisionId } = result;
  const why = fallback ? `fallback from ${fallback.from} (${fallback.reason})` : `rule ${rule}`;
  const cost = cached ? 'cached, free' : `${actions} actions, provider's cost ${dollars(costUsd)}`;
  return [
    ...Object.entries(answers).flatMap(([id, answer]) => [...drawAnswer(id, answer), '']),
    ...(gate
      ? [`Verdict: ${gate.verdict}${gate.because.length > 0 ? `, because of ${gate.because.join(', ')}` : ''}`, '']
      : []),
    `${provider}${model ? ` (${model})` : ''}, ${why}, ${cost}, ${Math.round(durationMs)} ms`,
    decisionId,
  ];
}
