import { oncePer } from '@decisions/protocol/internal';

const IDS_IN_A_BLOCK = 2000;

const indexOf = oncePer((block: readonly string[]) => new Set(block));

/** At least the last `count` ids that were added. Adding is far commoner than asking, so a block is indexed only once it is asked about. */
export class RecentIds {
  readonly #maxFullBlocks: number;
  readonly #full: string[][] = [];
  #newest: string[] = [];

  constructor(count: number) {
    this.#maxFullBlocks = Math.ceil(count / IDS_IN_A_BLOCK);
  }

  add(id: string): void {
    if (this.#newest.push(id) < IDS_IN_A_BLOCK) return;
    if (this.#full.push(this.#newest) > this.#maxFullBlocks) this.#full.shift();
    this.#newest = [];
  }

  has(id: string): boolean {
    return this.#newest.includes(id) || this.#full.some((block) => indexOf(block).has(id));
  }
}
