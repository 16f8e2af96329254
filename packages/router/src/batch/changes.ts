import { untilAborted } from '@decisions/protocol/internal';

/** Lets tasks wait for a condition on state that they share. */
export interface Changes {
  announce(): void;
  until(condition: () => boolean): Promise<void>;
}

export function watchChanges(signal: AbortSignal): Changes {
  const waiting: (() => void)[] = [];
  return {
    announce() {
      for (const wake of waiting.splice(0)) wake();
    },
    async until(condition) {
      signal.throwIfAborted();
      while (!condition()) await untilAborted(new Promise<void>((wake) => waiting.push(wake)), signal);
    },
  };
}
