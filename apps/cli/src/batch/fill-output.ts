import { type BatchOptions, type DecisionClient, DecisionError, type DecisionState } from '@decisions/sdk';
import type { Dataset } from '../dataset/dataset';
import type { Tally } from '../dataset/tally';
import type { Row } from '../files/table';
import type { LoadedDecision } from '../session/load-decision';
import { progress } from '../terminal/progress';
import type { AddedColumns, Cell } from './added-columns';
import type { Format } from './format';
import type { Journal } from './journal';
import { openOutput } from './output-file';
import { subjectAt } from './subject-column';

export interface Job {
  readonly client: DecisionClient;
  readonly decision: LoadedDecision;
  /** The files' paths. */
  readonly input: string;
  readonly out: string;
  readonly dataset: Dataset;
  readonly rowCount: number;
  readonly added: AddedColumns;
  readonly format: Format;
  readonly journal: Journal;
}

/** The states that have no answer in the journal. `onRow` hears each one's position in the file. */
export async function* unanswered(
  { dataset, journal }: Job,
  onRow?: (position: number, row: Row) => void,
): AsyncGenerator<DecisionState> {
  let position = 0;
  for await (const row of dataset.table.rows()) {
    const state = journal.has(position) ? undefined : dataset.stateOf(row);
    if (state !== undefined) {
      onRow?.(position, row);
      yield state;
    }
    position++;
  }
}

/** Writes every row in order, taking its answer from the journal or asking for it. Returns how many had no state. */
export async function fillOutput(job: Job, tally: Tally, options: BatchOptions): Promise<number> {
  const { client, decision, dataset, rowCount, added, format, journal } = job;
  const output = openOutput(job.out, job.input, journal);
  // The rows that the batch has read and not yet finished, by its own count.
  const rowByIndex = new Map<number, { position: number; subject: string | undefined }>();
  let nextIndex = 0;
  const states = unanswered(job, (position, row) => {
    const subject = dataset.subjectColumn === undefined ? undefined : subjectAt(row, dataset.subjectColumn);
    rowByIndex.set(nextIndex++, { position, subject });
  });
  const items = client.batch(decision.handle, states, {
    ...options,
    version: decision.version,
    subject: (_, index) => rowByIndex.get(index)?.subject,
    onItem(item) {
      const { index, result } = item;
      tally.add(item);
      if (result) journal.addAnswer(rowByIndex.get(index)?.position as number, result.provider, added.cells(result));
      rowByIndex.delete(index);
    },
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
      } else cells = journal.has(position) ? journal.cellsOf(position) : await nextCells(position);
      output.write(format.line(row, cells));
      position++;
      if (tally.calls > 0) report(position, rowCount, () => tally.describe());
    }
    if (stop) throw stop;
    // A batch that ran out of budget says so after its last item.
    await items.next();
    return blank;
  } finally {
    await items.return().finally(output.close);
  }
}
