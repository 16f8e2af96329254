// The entry of a model's thread. Every build that includes this package must emit it as dist/local-worker.js.
import { parentPort, workerData } from 'node:worker_threads';
import { DecisionError } from '@decisions/protocol';
import { hostOnThisThread } from './model-host';
import type { FromWorker, ToWorker, WorkerData } from './worker-host';

const { busy }: WorkerData = workerData;
const host = hostOnThisThread();
let running: AbortController | undefined;

function reply(message: FromWorker): void {
  Atomics.store(busy, 0, 0);
  Atomics.notify(busy, 0);
  parentPort?.postMessage(message);
}

parentPort?.on('message', async (message: ToWorker) => {
  if (message.type === 'abort') return running?.abort(new Error('aborted'));
  running = new AbortController();
  try {
    reply({ result: await host.run(message, running.signal) });
  } catch (error) {
    const details = error instanceof DecisionError ? { code: error.code, reason: error.reason } : undefined;
    reply({ error: error instanceof Error ? error : new Error(String(error)), details });
  }
});
