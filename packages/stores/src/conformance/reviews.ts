import { deepStrictEqual as equal } from 'node:assert';
import type { AnswerTotals, LogFilter, LogRow, ReviewPage, StoredRow } from '@decisions/router';
import { AnswerTally } from '@decisions/router/internal';
import { AWKWARD, type Check, DAY_MS, entry, rowsOf, START_MS } from './check';

const SURE = { type: 'odds', odds: 0.9 } as const;
const UNSURE = { type: 'odds', odds: 0.6, uncertain: true } as const;
const ANSWERED: Partial<LogRow> = { decisionName: AWKWARD, provider: 'p', answers: { a: SURE, b: UNSURE } };

function labelling(question: string): (row: LogRow) => LogRow {
  return (row) => (row.erased ? row : { ...row, labels: { ...row.labels, [question]: true } });
}

function erased({ answers, review, labels, live, ...row }: LogRow): LogRow {
  return { ...row, erased: true };
}

/** In one order, whatever the order of the totals and of their fields. */
function comparable(totals: readonly AnswerTotals[]): string[] {
  const fields = [...new Set(totals.flatMap((each) => Object.keys({ ...each, ...each.threshold })))].sort();
  return totals.map((each) => JSON.stringify(each, fields)).sort();
}

export const REVIEW_CHECKS: Readonly<Record<string, Check>> = {
  async 'amendLog loses no label in a race, and stays within its org'(store, org) {
    const written = entry(org, ANSWERED);
    const { decisionId } = written.row;
    await store.record([written]);
    equal(await store.amendLog({ org: `${org}-2`, decisionId }, labelling('z')), undefined);
    equal(await store.amendLog({ org, decisionId: `${decisionId}-2` }, labelling('z')), undefined);
    await Promise.all([...'abcdefg'].map((id) => store.amendLog({ org, decisionId }, labelling(id))));
    const expected = { ...written.row, labels: Object.fromEntries([...'abcdefgh'].map((id) => [id, true])) };
    equal(await store.amendLog({ org, decisionId }, labelling('h')), expected);
    equal(await rowsOf(store, { org }), [expected]);
  },

  async 'a label that races an erasure brings nothing back'(store, org) {
    const entries = Array.from({ length: 8 }, () => entry(org, { ...ANSWERED, review: 'audit' }));
    await store.record(entries);
    for (const { row } of entries) {
      const label = (id: string): unknown => store.amendLog({ org, decisionId: row.decisionId }, labelling(id));
      await Promise.all([label('a'), store.eraseLog([erased(row)]), label('b')]);
    }
    equal(await rowsOf(store, { org }), entries.map(({ row }) => erased(row)).reverse());
    for (const selection of ['pending', 'audits', 'labelled'] as const)
      equal(await store.readReviews({ org, agent: 'a' }, { selection, limit: 10 }), []);
  },

  async 'readReviews pages through each selection, oldest first, and follows labels'(store, org) {
    const entries = [
      entry(org, { ...ANSWERED, review: 'uncertain' }, 2),
      entry(org, { ...ANSWERED, review: 'audit', labels: { b: true } }, 1),
      entry(org, { ...ANSWERED, review: 'uncertain', labels: { b: false } }, 1),
      entry(org, { ...ANSWERED, purpose: 'shadow', live: { decisionVersion: 1, verdicts: {}, audit: true } }, 1),
      entry(org, { ...ANSWERED, review: 'audit', decisionName: 'other' }),
      entry(org, ANSWERED),
    ];
    await store.record([...entries, entry(`${org}-2`, { ...ANSWERED, review: 'audit', labels: { a: true } })]);
    const placesOf = async (selection: ReviewPage['selection'], filter: Partial<LogFilter> = {}): Promise<number[]> => {
      const places: number[] = [];
      for (let after: ReviewPage['after']; places.length <= entries.length; ) {
        const page: StoredRow[] = await store.readReviews(
          { org, agent: 'a', ...filter },
          { selection, limit: 1, after },
        );
        const [found, ...extra] = page;
        if (!found) break;
        equal(extra, []);
        places.push(entries.findIndex(({ row }) => row.decisionId === found.row.decisionId));
        after = { atMs: Date.parse(found.row.at), seq: found.seq };
      }
      return places;
    };
    equal(await placesOf('pending'), [4, 1, 0]);
    equal(await placesOf('audits', { agent: undefined }), [4, 1, 3]);
    equal(await placesOf('labelled'), [1, 2]);
    equal(await placesOf('pending', { decisionName: AWKWARD }), [1, 0]);
    equal(await placesOf('pending', { sinceMs: START_MS + 1, untilMs: START_MS + 2 }), [1]);
    equal(await placesOf('pending', { agent: 'b' }), []);
    for (const { row } of entries.slice(0, 2))
      await store.amendLog({ org, decisionId: row.decisionId }, labelling('b'));
    equal(await placesOf('pending'), [4, 1]);
    equal(await placesOf('labelled'), [1, 2, 0]);
  },

  async 'pruneLog spares labelled rows when asked to'(store, org) {
    const labelled = entry(org, ANSWERED);
    await store.record([labelled, entry(org, { ...ANSWERED, review: 'audit' })]);
    const kept = await store.amendLog({ org, decisionId: labelled.row.decisionId }, labelling('a'));
    equal([await store.pruneLog({ org }, { keepLabelled: true }), await rowsOf(store, { org })], [1, [kept]]);
    equal(await store.pruneLog({ org }, { keepLabelled: false }), 1);
  },

  async 'countAnswers gives what the rows add up to, also after erasing and pruning'(store, org) {
    const variants: Partial<LogRow>[] = [
      {},
      { review: 'audit' },
      { gate: { verdict: 'allow' } },
      { gate: { verdict: 'deny' } },
      { answers: { a: UNSURE, b: { type: 'refused' } } },
      { decisionVersion: 2, model: AWKWARD, wording: { a: 'w' }, thresholds: { a: { threshold: null } } },
      { purpose: 'shadow', live: { decisionVersion: 1, verdicts: { a: true, b: false } } },
      { purpose: 'evaluation' },
      { decisionName: 'other' },
      { agent: 'b' },
    ];
    const entries = [0, 1, DAY_MS].flatMap((atMs) =>
      variants.map((fields) => entry(org, { ...ANSWERED, ...fields }, atMs)),
    );
    await store.record([...entries, entry(`${org}-2`, ANSWERED)]);
    const compare = async (period: Partial<LogFilter> = {}): Promise<void> => {
      const filter = { org, agent: 'a', decisionName: AWKWARD, ...period };
      const tally = new AnswerTally();
      for (const row of await rowsOf(store, filter)) tally.addRow(row);
      equal(comparable(await store.countAnswers(filter)), comparable(tally.totals()));
    };
    await compare();
    await compare({ sinceMs: START_MS + 1, untilMs: START_MS + DAY_MS });
    await store.eraseLog(entries.slice(-variants.length, -5).map(({ row }) => erased(row)));
    await store.pruneLog({ org, untilMs: START_MS + 1 });
    await compare();
  },
};
