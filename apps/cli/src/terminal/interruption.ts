/** Aborts on the first Ctrl-C, so that the command can write what is pending. A second one ends the process. */
export function interruption(message: string): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort(new Error(message)));
  return controller.signal;
}
