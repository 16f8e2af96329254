/** Reports on standard error: in place on a terminal, and otherwise a line for each tenth. */
export function progress(label: string): (done: number, total: number) => void {
  let lastStep = 0;
  return (done, total) => {
    const step = process.stderr.isTTY ? done : Math.floor((10 * done) / total);
    if (!(step > lastStep)) return;
    lastStep = step;
    const line = `${label}: ${done} of ${total}`;
    process.stderr.write(process.stderr.isTTY ? `\r${line}${done === total ? '\n' : ''}` : `${line}\n`);
  };
}
