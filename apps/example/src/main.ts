import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chooseEngine } from './choose-engine';
import { printable, progress } from './from-command';
import { describeSpending, type Outcome, report } from './report';
import { readTickets, SAMPLE_FILE } from './tickets';
import { publishTriage, triage } from './triage';

const USAGE = 'Usage: npm start -- [FILE.csv] [--encoding NAME]. The file needs a column named text.';

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { encoding: { type: 'string' }, help: { type: 'boolean' } },
    allowPositionals: true,
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length > 1) throw new Error(USAGE);
  // npm runs scripts in the project's root, and keeps the folder that the user was in.
  const path = resolve(process.env.INIT_CWD ?? '.', positionals[0] ?? SAMPLE_FILE);
  const tickets = await readTickets(path, values.encoding);

  const engine = await chooseEngine();
  try {
    await publishTriage(engine);
    const showProgress = progress('Tickets');
    const outcomes: Outcome[] = [];
    for (const ticket of tickets) {
      outcomes.push({ ...ticket, ...(await triage(engine, ticket.text)) });
      if (tickets.length > 10) showProgress(outcomes.length, tickets.length);
    }
    console.log(report(outcomes));
    if (!outcomes.some(({ result }) => result)) throw new Error(`No ticket was answered: ${outcomes[0]?.escalation}`);
    console.log(describeSpending(outcomes, await engine.client.credits.balance()));
  } finally {
    await engine.close();
  }
}

main().catch((error: Error) => {
  console.error(printable(error.message));
  process.exitCode = 1;
});
