const SLICES = 8;
/** A timer this late was held up by our own thread, and not by ordinary scheduling. */
const STALL_MS = 50;

/**
 * Runs `onTime` once the event loop has been able to run for `delayMs`. While it is blocked, a request cannot leave and
 * a reply cannot be read, so that time must not count against a provider. The delay passes in slices, and a slice that
 * stalls counts only for its planned length. Returns the function that cancels it.
 */
export function startRunningTimer(delayMs: number, onTime: () => void): () => void {
  const sliceMs = Math.ceil(delayMs / SLICES);
  let leftMs = delayMs;
  let timer: ReturnType<typeof setTimeout>;

  const waitOneSlice = (): void => {
    const plannedMs = Math.min(sliceMs, Math.ceil(leftMs));
    const dueMs = performance.now() + plannedMs;
    timer = setTimeout(() => {
      const lateMs = Math.max(performance.now() - dueMs, 0);
      const hasStalled = lateMs > STALL_MS;
      leftMs -= hasStalled ? plannedMs : plannedMs + lateMs;
      if (leftMs > 0) waitOneSlice();
      // Timers run before sockets are read, and the reply may have come during the stall.
      else if (hasStalled) timer = setTimeout(onTime, Math.max(sliceMs, STALL_MS));
      else onTime();
    }, plannedMs);
  };
  waitOneSlice();
  // Unless it is unreferenced first, Node drops its list of timers of this length, and the next call must rebuild it.
  return () => clearTimeout(timer.unref?.() ?? timer);
}
