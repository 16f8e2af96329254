// Prints the tables in docs/performance.md. Arguments pick measures by name, and `--sdk` adds a build to compare.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { COST_MEASURES, printCosts } from './costs/report';
import { PEERS } from './harness/contenders';
import { printLearning } from './learning/report';
import { printLedger } from './ledger/report';
import { printQuality } from './quality/report';
import { printSize, printStart } from './start/report';
import { printTenants } from './tenants/report';
import { printTraffic } from './traffic/report';
import { SCENARIOS } from './traffic/scenarios';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sdk: { type: 'string', multiple: true } },
});
const REPORTS = { ledger: printLedger, tenants: printTenants, quality: printQuality, learning: printLearning };
const scenarios = Object.keys(SCENARIOS).map((name) => `traffic:${name}`);
const known = [...COST_MEASURES, ...[...Object.keys(REPORTS), 'size', 'start', 'traffic'].sort(), ...scenarios];
const wanted = positionals.length > 0 ? positionals : known;
if (!wanted.every((name) => known.includes(name))) throw new Error(`The measures are ${known.join(', ')}.`);

const measures = wanted.filter((name) => COST_MEASURES.includes(name));
const runs = Object.entries(SCENARIOS).flatMap(([name, scenario]) =>
  wanted.includes('traffic') || wanted.includes(`traffic:${name}`) ? scenario : [],
);

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}. Replies are simulated.`);
if (PEERS.length === 0) console.log('The other clients need Node 22, and are left out.');
if (wanted.includes('start')) await printStart();
if (wanted.includes('size')) printSize();
if (measures.length > 0) await printCosts(measures, values.sdk ?? []);
if (runs.length > 0) await printTraffic(runs);
for (const [name, print] of Object.entries(REPORTS)) if (wanted.includes(name)) await print();
