import type { AnswerTotals, LogFilter } from '@decisions/router';
import { AnswerTally, DAY_MS } from '@decisions/router/internal';
import type { Query, Row } from '../database/database';
import { digestIn, FLAGS, flagsIn, totalsOf } from '../schema/answer-code';
import type { Selection } from './log-filter';
import { type LogRanges, readPage } from './log-ranges';

const UNCODED_PAGE_SIZE = 200;
const NO_COUNTS = { calls: 0, kept: 0, refused: 0, audits: 0, compared: 0, agreed: 0, lastAtMs: 0 } as const;

type Sum = { -readonly [Field in keyof AnswerTotals]: AnswerTotals[Field] };

/** The database counts the rows of each day and code, and one row for each digest shows what it stands for. */
export async function countAnswers(query: Query, ranges: LogRanges, filter: LogFilter): Promise<AnswerTotals[]> {
  const tally = new AnswerTally();
  const examples = new Map<string, AnswerTotals[]>();
  const sums = new Map<string, Sum[]>();

  const addCoded = async (group: Row, range: Selection, day: number): Promise<void> => {
    const digest = digestIn(group.answer_code as string);
    const example = examples.get(digest) ?? (await readExample(query, group, range));
    if (!example) return;
    examples.set(digest, example);
    const key = `${day} ${digest}`;
    const sum = sums.get(key) ?? example.map((answer) => ({ ...answer, ...NO_COUNTS, day }));
    sums.set(key, sum);
    addGroup(sum, group);
  };

  for await (const { day, range } of rangesByDay(query, ranges, filter)) {
    const groups = await query(
      `SELECT answer_code, count(*) AS calls, max(at_ms) AS last_ms FROM ${range.sql} GROUP BY 1`,
      range.values,
    );
    for (const group of groups) {
      if (group.answer_code) await addCoded(group, range, day);
      if (group.answer_code === '') await addErased(query, range, tally);
      if (group.answer_code === null) await addUncoded(query, range, tally);
    }
  }
  for (const sum of sums.values()) for (const answer of sum) tally.add(answer);
  return tally.totals();
}

/** A live call that did not fail has answers, unless it was erased. */
async function addErased(query: Query, { sql, values }: Selection, tally: AnswerTally): Promise<void> {
  const [found] = await query(
    `SELECT count(*) AS calls, max(at_ms) AS last_ms FROM ${sql} AND answer_code = '' AND purpose = 'live' AND error_code IS NULL`,
    values,
  );
  if (Number(found?.calls) > 0) tally.addErased(Number(found?.calls), Number(found?.last_ms));
}

async function addUncoded(query: Query, { sql, values }: Selection, tally: AnswerTally): Promise<void> {
  for (let afterSeq: number | undefined = 0; afterSeq !== undefined; ) {
    const rest: Selection = { sql: `${sql} AND answer_code IS NULL AND seq > ?`, values: [...values, afterSeq] };
    const page = await readPage(query, [rest], 'seq', UNCODED_PAGE_SIZE);
    for (const { row } of page) tally.addRow(row);
    afterSeq = page[UNCODED_PAGE_SIZE - 1]?.seq;
  }
}

/** No range spans two days, since SQLite sorts rows much faster by their code alone than by code and day. */
async function* rangesByDay(
  query: Query,
  ranges: LogRanges,
  filter: LogFilter,
): AsyncGenerator<{ day: number; range: Selection }> {
  for (let rest = filter; ; ) {
    const [first] = await readPage(query, ranges.byTime(rest, 'ASC'), 'at_ms, seq', 1);
    if (!first) return;
    const sinceMs = Date.parse(first.row.at);
    const day = Math.floor(sinceMs / DAY_MS);
    const untilMs = Math.min((day + 1) * DAY_MS, filter.untilMs ?? Infinity);
    for await (const range of ranges.forCounting({ ...filter, sinceMs, untilMs })) yield { day, range };
    rest = { ...filter, sinceMs: untilMs };
  }
}

/** Absent if all the group's rows have been erased or pruned since they were counted. */
async function readExample(query: Query, group: Row, range: Selection): Promise<AnswerTotals[] | undefined> {
  const latest: Selection = { sql: `${range.sql} AND at_ms = ?`, values: [...range.values, Number(group.last_ms)] };
  for (const { sql, values } of [latest, range]) {
    const [found] = await query(`SELECT body FROM ${sql} AND answer_code = ? LIMIT 1`, [
      ...values,
      `${group.answer_code}`,
    ]);
    if (found) return totalsOf(JSON.parse(found.body as string));
  }
  return undefined;
}

function addGroup(sums: readonly Sum[], group: Row): void {
  const [calls, lastAtMs] = [Number(group.calls), Number(group.last_ms)];
  sums.forEach((sum, place) => {
    const bits = flagsIn(group.answer_code as string, place);
    sum.calls += calls;
    sum.lastAtMs = Math.max(sum.lastAtMs, lastAtMs);
    FLAGS.forEach((flag, bit) => {
      if (bits & (1 << bit)) sum[flag] += calls;
    });
  });
}
