import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built worker, which is at the same place seen from `src` and from `dist`. An application's own bundle lacks it. */
export function findWorkerFile(): string | undefined {
  const url: string | undefined = import.meta.url;
  const here = url?.startsWith('file:') ? dirname(fileURLToPath(url)) : typeof __dirname === 'string' && __dirname;
  const file = here && join(here, '..', 'dist', 'local-worker.js');
  return file && existsSync(file) ? file : undefined;
}
