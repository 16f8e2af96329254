import { type BatchItem, DecisionError, type DecisionResult, type DecisionState } from '@decisions/sdk';
import type { Dataset } from '../dataset';
import { progress } from '../progress';
import type { Tally } from '../tally';
import type { AddedColumns, Cell } from './added-columns';
import type { Format } from './format';
import type { Journal } from './journal';
import type { OutputFile } from './output-file';

type Item = BatchItem<DecisionResult, DecisionState>;

export interface Job {
  /** The input file's path. */
  readonly input: string;
  readonly dataset: Dataset;
  readonly rowCount: number;
  readonly added: AddedColumns;
  readonly format: Format;
  readonly journal: Journal;
}

/** The states that have no answer in the journal. `onRow` hears each one's position in the file. */
export async function* unanswered(
  { dataset, journal }: Job,
  onRow?: (position: number) => void,
): AsyncGenerator<DecisionState> {
  let position = 0;
  for await (const row of dataset.table.rows()) {
    const state = journal.has(position) ? undefined : dataset.stateOf(row);
    if (state !== undefined) {
      onRow?.(position);
      yield state;
    }
    position++;
  }
}

/** Writes every row in order, taking its answer from the journal or from `ask`. Returns how many had no state. */
export async function fillOutput(
  job: Job,
  output: OutputFile,
  tally: Tally,
  ask: (states: AsyncIterable<DecisionState>, onItem: (item: Item) => void) => AsyncGenerator<Item, void>,
): Promise<number> {
  const { dataset, rowCount, added, format, journal } = job;
  // The batch reads the input a little ahead of the loop below. These are the rows in between.
  const positionByIndex = new Map<number, number>();
  const asked = new Set<number>();
  let nextIndex = 0;
  const states = unanswered(job, (position) => {
    positionByIndex.set(nextIndex++, position);
    asked.add(position);
  });
  const items = ask(states, ({ index, result, error }) => {
    tally.add({ result, error });
    if (result) journal.addAnswer(positionByIndex.get(index) as number, result.provider, added.cells(result));
    positionByIndex.delete(index);
  });
  // If the batch stops, answers that earlier runs got further down must still reach the output.
  const { answeredUpTo } = journal;
  let stop: DecisionError | undefined;
  const nextCells = async (position: number): Promise<Cell[]> => {
    output.flush();
    const { value: item } = await items.next().catch((error: unknown) => {
      if (!(error instanceof DecisionError) || position >= answeredUpTo) throw error;
      stop = error;
      return { value: undefined };
    });
    if (stop) return added.cells(undefined, 'The batch stopped before this row.');
    if (!item) throw new Error('The input changed while it was being read.');
    return added.cells(item.result, item.error && `${item.error.code}: ${item.error.message}`);
  };

  const report = progress('Rows');
  let position = 0;
  let blank = 0;
  try {
    output.write(format.header);
    for await (const row of dataset.table.rows()) {
      if (stop && position >= answeredUpTo) break;
      let cells: Cell[];
      if (dataset.stateOf(row) === undefined) {
        blank++;
        cells = added.cells(undefined, 'The row has no state, and was not asked.');
      } else {
        cells = journal.has(position) && !asked.has(position) ? journal.cellsOf(position) : await nextCells(position);
        asked.delete(position);
      }
      output.write(format.line(row, cells));
      position++;
      if (tally.calls > 0) report(position, rowCount, () => tally.describe());
    }
    if (stop) throw stop;
    // A batch that ran out of budget says so after its last item.
    await items.next();
    return blank;
  } finally {
    await items.return();
  }
}
