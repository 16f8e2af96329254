// ONNX Runtime reports to Microsoft unless a variable is set when it starts. It reads the process's real environment,
// which only the main thread can change: a worker's `process.env` is a copy.
import { Buffer } from 'node:buffer';
import { isMainThread } from 'node:worker_threads';
import { DecisionError } from '@decisions/protocol';

const SWITCH = 'ORT_DISABLE_TELEMETRY';
const MAIN_THREAD_WAIT_MS = 10_000;

/** Must end before the runtime is imported on any thread. Throws rather than let it start with telemetry on. */
export async function disableTelemetry(): Promise<void> {
  try {
    if (process.versions.bun) setInBun();
    else if (!isMainThread) await runOnMainThread(`process.env.${SWITCH} = '1'`);
    process.env[SWITCH] = '1';
  } catch (cause) {
    // The process was started with it, as the message asks.
    if (process.env[SWITCH] === '1') return;
    const message = `local could not switch off its runtime's telemetry from here. Start the process with ${SWITCH}=1.`;
    throw new DecisionError('decision_disabled', message, { provider: 'local', reason: 'disabled', cause });
  }
}

/** An in-process inspector session is a worker's only way there without the application's help. It opens no port. */
async function runOnMainThread(expression: string): Promise<void> {
  const { Session } = await import('node:inspector');
  const session = new Session();
  session.connectToMainThread();
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      // The timer also keeps this thread alive, which a waiting session does not.
      timer = setTimeout(() => reject(new Error('The main thread did not answer.')), MAIN_THREAD_WAIT_MS);
      session.post('Runtime.evaluate', { expression }, (error, reply) => {
        if (error || reply.exceptionDetails) reject(error ?? new Error(reply.exceptionDetails?.text));
        else resolve();
      });
    });
  } finally {
    clearTimeout(timer);
    session.disconnect();
  }
}

interface BunFfi {
  dlopen(library: string, symbols: object): { symbols: { setenv(name: Buffer, value: Buffer, replace: 1): number } };
}

/** Bun's `process.env` is a copy on every thread, so this calls the C library. */
function setInBun(): void {
  const { dlopen } = process.getBuiltinModule('bun:ffi') as BunFfi;
  const library = process.platform === 'darwin' ? 'libSystem.B.dylib' : 'libc.so.6';
  const { setenv } = dlopen(library, { setenv: { args: ['ptr', 'ptr', 'int'], returns: 'int' } }).symbols;
  if (setenv(Buffer.from(`${SWITCH}\0`), Buffer.from('1\0'), 1) !== 0) throw new Error('setenv failed.');
}
