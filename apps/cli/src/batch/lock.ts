import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { InputError } from '../files/input-error';

/** Keeps two runs from writing one output. Returns the function that lets go. */
export function lockOutput(out: string): () => void {
  const path = `${out}.lock`;
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return () => rmSync(path, { force: true });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'EEXIST')
      throw new InputError(`${out} cannot be written: ${code === 'ENOENT' ? 'its folder does not exist' : message}.`);
  }
  const holder = Number(readFileSync(path, 'utf8'));
  if (!isDead(holder)) throw new InputError(`Another run is writing ${out}. If none is, delete ${path}.`);
  rmSync(path);
  return lockOutput(out);
}

function isDead(pid: number): boolean {
  try {
    // In a container, this process may have the very id of the one that was killed.
    return pid === process.pid || !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
