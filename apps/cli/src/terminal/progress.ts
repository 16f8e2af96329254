const REDRAW_MS = 100;
const LINE_MS = 10_000;

export type Progress = (done: number, total: number, detail?: () => string) => void;

/** Reports on standard error: in place on a terminal, and otherwise a line for each tenth or ten seconds. */
export function progress(label: string): Progress {
  const { isTTY } = process.stderr;
  let last = { done: 0, tenth: 0, atMs: performance.now() };
  return (done, total, detail) => {
    const now = { done, tenth: Math.floor((10 * done) / total), atMs: performance.now() };
    if (done <= last.done || (now.tenth <= last.tenth && now.atMs - last.atMs < (isTTY ? REDRAW_MS : LINE_MS))) return;
    last = now;
    const line = `${label}: ${done} of ${total}${detail ? `, ${detail()}` : ''}`;
    process.stderr.write(isTTY ? `\r${line}\u001b[K${done === total ? '\n' : ''}` : `${line}\n`);
  };
}
