import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { chooseEngine, SIMULATED_STORE } from './choose-engine';
import { type Engine, simulatedEngine } from './engine';
import { becomeCommand, printable } from './from-command';
import { logSimulatedGate } from './simulated-gate';
import { readSamples } from './tickets';
import { decisionName, publishTriage, triage } from './triage';
import { openInbox } from './web/inbox';

const FLAGS = { port: { type: 'string' }, samples: { type: 'boolean' }, demo: { type: 'boolean' } } as const;

async function main(): Promise<void> {
  const { port, samples, demo } = parseArgs({ options: FLAGS }).values;
  const isDemo = demo || !(samples || process.env.DECISIONS_STORE?.trim() || existsSync('.decisions/decisions.db'));
  if (isDemo)
    console.error(
      'This is a SIMULATED demonstration, in a store of its own. For a real model: npm run console -- --samples',
    );
  const engine = isDemo ? await simulatedEngine(SIMULATED_STORE) : await chooseEngine();
  try {
    if (engine.store === 'memory') throw new Error('The console needs a store that lasts. Unset DECISIONS_STORE.');
    if (engine.store === SIMULATED_STORE) await logSimulatedGate(engine.store);
    else console.error('For a simulated demonstration with a gate, run: npm run console -- --demo');
    if (!(await hasAudits(engine))) {
      if (isDemo) await askOutsideInbox(engine);
      // A hosted model costs money, and a simulator in its place would put made-up answers in the user's store.
      else if (samples || engine.kind !== 'hosted') {
        const inbox = await openInbox(engine, await readSamples());
        const failure = (await inbox.askSamples()).find((ticket) => ticket.failure)?.failure;
        if (failure) console.error(printable(`Not every sample was answered: ${failure.message}`));
      } else console.error('The samples may cost money or credits. To ask them, run: npm run console -- --samples');
    }
  } finally {
    await engine.close();
  }
  process.env.DECISIONS_STORE = engine.store;
  await becomeCommand(port === undefined ? ['console'] : ['console', '--port', port]);
}

/** The inbox's own tickets keep the answers that they have. */
async function askOutsideInbox(engine: Engine): Promise<void> {
  await publishTriage(engine);
  for (const text of await readSamples()) await triage(engine, text, { review: { auditRate: 1 } });
}

async function hasAudits({ client, kind }: Engine): Promise<boolean> {
  for await (const _ of client.reviews.rows('audits', { decisionName: decisionName(kind) })) return true;
  return false;
}

main().catch((error: Error) => {
  console.error(printable(error.message));
  process.exitCode = 1;
});
