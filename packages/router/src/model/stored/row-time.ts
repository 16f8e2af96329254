// A row's `at`. Formatting and parsing a date are slow, so each is avoided for the newest row.

let lastSecond = { startMs: Number.NaN, text: '' };
let newest = { atMs: Number.NaN, at: '' };

export function isoNow(): string {
  const atMs = Date.now();
  const startMs = atMs - (atMs % 1000);
  if (startMs !== lastSecond.startMs) lastSecond = { startMs, text: new Date(startMs).toISOString().slice(0, -4) };
  if (atMs !== newest.atMs) newest = { atMs, at: `${lastSecond.text}${String(atMs - startMs).padStart(3, '0')}Z` };
  return newest.at;
}

export function parseAt(at: string): number {
  return at === newest.at ? newest.atMs : Date.parse(at);
}
