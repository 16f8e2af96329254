// One library in a process of its own, with a client for each run. It says when it is ready, and starts on a message.
import { readSettings, serve } from '../harness/child';
import { type Ask, CONTENDERS, type Entrant } from '../harness/contenders';
import { openLoop, steadily } from '../harness/timing';
import { stateOf } from '../harness/workload';

export interface Arrivals {
  readonly calls: number;
  /** Absent, they all arrive at once, at a client that has made no call yet. */
  readonly perSecond?: number;
  /** A call that takes this long counts as unanswered. */
  readonly giveUpMs: number;
}

/** The caller's part in one run. */
export interface Part {
  readonly entrant: Entrant;
  readonly arrivals: Arrivals;
}

export interface Outcome {
  readonly ending: 'answered' | 'fell_back' | 'unanswered';
  /** From when the call was due, so a client that falls behind is charged for it. */
  readonly durationMs: number;
}

export interface Observed {
  readonly outcomes: readonly Outcome[];
  /** From the first arrival. Absent if no breaker opened. */
  readonly breakerOpenedAtMs?: number;
}

const BREAKER_POLL_MS = 20;
/** Enough to compile the library's hot path, and to open the connections that steady traffic needs. */
const WARM_UP = { rounds: 8, calls: 25 };

function outcomeOf(answer: Promise<unknown>, dueAt: number, giveUpMs: number): Promise<Outcome> {
  return new Promise((resolve) => {
    const end = (ending: Outcome['ending']): void => {
      clearTimeout(patience);
      resolve({ ending, durationMs: performance.now() - dueAt });
    };
    const patience = setTimeout(end, dueAt + giveUpMs - performance.now(), 'unanswered');
    answer.then(
      (result) => end((result as { rule?: string }).rule === 'fallback' ? 'fell_back' : 'answered'),
      () => end('unanswered'),
    );
  });
}

async function play(ask: Ask, { calls, perSecond = Infinity, giveUpMs }: Arrivals): Promise<Observed> {
  const startedAt = performance.now();
  let breakerOpenedAtMs: number | undefined;
  const watch = setInterval(() => {
    if (ask.health?.().some(({ state }) => state !== 'closed')) breakerOpenedAtMs ??= performance.now() - startedAt;
  }, BREAKER_POLL_MS);
  const pending = await openLoop(calls, steadily(perSecond), (dueAt, call) =>
    outcomeOf(ask(stateOf('three', call)), dueAt, giveUpMs),
  );
  const outcomes = await Promise.all(pending);
  clearInterval(watch);
  return { outcomes, breakerOpenedAtMs };
}

async function prepare({ entrant: [name, setup], arrivals }: Part): Promise<() => Promise<Observed>> {
  const ask = await CONTENDERS[name](setup);
  for (let round = 0; arrivals.perSecond && round < WARM_UP.rounds; round++)
    await Promise.all(Array.from({ length: WARM_UP.calls }, () => ask(stateOf('three', -1))));
  return () => play(ask, arrivals);
}

const plays = await Promise.all(readSettings<Part[]>().map(prepare));
serve('ready', () => Promise.all(plays.map((start) => start())));
