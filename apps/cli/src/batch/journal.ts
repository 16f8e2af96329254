// Beside a batch's output, the journal keeps each answer from the moment that it arrives, in any order. A run writes
// the output afresh from the input and the journal, and asks only for what the journal lacks.

import { createHash } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  existsSync,
  openSync,
  readSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { createInterface } from 'node:readline';
import type { DecisionProvider } from '@decisions/sdk';
import { OWNER_ONLY } from '../files/file-mode';
import { InputError } from '../files/input-error';
import type { Cell } from './added-columns';

const FORMAT = 1;
const START_AFRESH = 'Choose another --out, or delete it and its output.';

/** The output's length and digest. With neither flag, as in journals up to 0.2.0, more may have been written since. */
export interface Checkpoint {
  readonly bytes: number;
  readonly digest: string;
  /** It was noted just before a write, so the output may still be as the checkpoint before says. */
  readonly ahead?: true;
  /** The run ended of its own accord. */
  readonly final?: true;
}

type Line = { row: number; cells: Cell[] } | { output: Checkpoint } | HostLine;

/** Precedes a provider's first answer. `source` is a digest. Journals from 0.1.0 have none. */
type HostLine = { provider: string; source: string };

export class Journal {
  readonly path: string;
  /** How many rows it has answers for. */
  answered = 0;
  /** What the output may hold, by earlier runs. Empty if no run has begun it. */
  checkpoints: readonly Checkpoint[] = [];
  readonly #firstLine: string;
  readonly #hosts: readonly DecisionProvider[];
  /** By row that an earlier run answered: where its line starts and how long it is. Only these stay in memory. */
  readonly #starts: Float64Array;
  readonly #lengths: Uint32Array;
  readonly #sourceByProvider = new Map<string, string>();
  /** How many bytes of whole lines earlier runs left. */
  #size = 0;
  #file: number | undefined;

  /** `run` identifies the input, the decision and whatever else shapes the output. */
  constructor(out: string, run: string, rowCount: number, hosts: readonly DecisionProvider[]) {
    this.path = `${out}.journal`;
    this.#firstLine = `${JSON.stringify({ format: FORMAT, run })}\n`;
    this.#hosts = hosts;
    this.#starts = new Float64Array(rowCount);
    this.#lengths = new Uint32Array(rowCount);
  }

  /** Reads what an earlier run left. It changes nothing. */
  async load(): Promise<void> {
    if (!existsSync(this.path)) return;
    const { size } = statSync(this.path);
    for await (const text of createInterface({ input: createReadStream(this.path) })) {
      const length = Buffer.byteLength(text) + 1;
      // A kill can cut the last line short.
      if (this.#size + length > size && (this.#size > 0 || this.#firstLine.startsWith(text))) break;
      if (this.#size === 0 && `${text}\n` !== this.#firstLine) {
        throw new InputError(`${this.path} is from a run with another input, decision or flags. ${START_AFRESH}`);
      }
      this.#note(this.#parse(text), length);
    }
    // One host's answers must not be mixed with another's, such as the simulator's with real ones.
    for (const [provider, source] of this.#sourceByProvider) {
      if (source === this.#sourceOf(provider)) continue;
      throw new InputError(
        `${this.path} holds answers from another host, default model or learned model than ${provider} now has. ${START_AFRESH}`,
      );
    }
  }

  /** The position after the last row that an earlier run answered. */
  get answeredUpTo(): number {
    return this.#lengths.findLastIndex((length) => length !== 0) + 1;
  }

  get knowsHosts(): boolean {
    return this.#sourceByProvider.size > 0;
  }

  open(): void {
    this.#file = openSync(this.path, 'a+', OWNER_ONLY);
    // By its path, since Windows cannot truncate through a handle that appends.
    truncateSync(this.path, this.#size);
    if (this.#size === 0) writeFileSync(this.#file, this.#firstLine);
  }

  addAnswer(row: number, provider: string, cells: Cell[]): void {
    if (!this.#sourceByProvider.has(provider)) {
      const source = this.#sourceOf(provider);
      this.append({ provider, source });
      this.#sourceByProvider.set(provider, source);
    }
    this.append({ row, cells });
    this.answered++;
  }

  append(line: Line): void {
    const text = JSON.stringify(line).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
    writeFileSync(this.#file as number, `${text}\n`);
  }

  /** Whether an earlier run answered the row. */
  has(row: number): boolean {
    return this.#lengths[row] !== 0;
  }

  cellsOf(row: number): Cell[] {
    const bytes = Buffer.allocUnsafe(this.#lengths[row] as number);
    readSync(this.#file as number, bytes, 0, bytes.length, this.#starts[row] as number);
    return JSON.parse(bytes.toString()).cells;
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
  }

  #sourceOf(provider: string): string {
    const host = this.#hosts.find(({ id }) => id === provider);
    return createHash('sha256')
      .update(JSON.stringify([host?.source, host?.models[0]]))
      .digest('hex');
  }

  #parse(text: string): Line {
    try {
      return JSON.parse(text);
    } catch {
      throw new InputError(`${this.path} is damaged. ${START_AFRESH}`);
    }
  }

  #note(line: Line, length: number): void {
    if ('output' in line) this.checkpoints = [...(line.output.ahead ? this.checkpoints.slice(-1) : []), line.output];
    if ('source' in line) this.#sourceByProvider.set(line.provider, line.source);
    if ('row' in line) {
      this.answered++;
      this.#starts[line.row] = this.#size;
      this.#lengths[line.row] = length;
    }
    this.#size += length;
  }
}
