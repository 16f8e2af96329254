// The side of a benchmark's process that `startChild` talks to.

process.on('disconnect', () => process.exit());

/** What it was started with. */
export function readSettings<Settings>(): Settings {
  return JSON.parse(process.argv[2] as string);
}

/** Sends its first message, and from then on replies to each request. */
export function serve<Request>(first: unknown, reply?: (request: Request) => unknown): void {
  process.on('message', async (request: Request) => process.send?.(await reply?.(request)));
  process.send?.(first);
}
