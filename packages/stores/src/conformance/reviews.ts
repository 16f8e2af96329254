// Checks of the optional methods behind labels, accuracy and shadows. Each passes a store that does not have its method.
import { deepStrictEqual as equal, ok } from 'node:assert';
import type { AnswerTotals, LogFilter, LogRow, ReviewPage, StoredRow } from '@decisions/router';
import { AnswerTally } from '@decisions/router/internal';
import { AWKWARD, type Check, entry, rowsOf, START_MS } from './check';

const DAY_MS = 86_400_000;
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
    if (!store.amendLog) return;
    const written = entry(org, ANSWERED);
    const { decisionId } = written.row;
    await store.record([written]);
    equal(await store.amendLog({ org: `${org}-2`, decisionId }, labelling('z')), undefined);
    equal(await store.amendLog({ org, decisionId: `${decisionId}-2` }, labelling('z')), undefined);
    await Promise.all([...'abcdefg'].map((id) => store.amendLog?.({ org, decisionId }, labelling(id))));
    const expected = { ...written.row, labels: Object.fromEntries([...'abcdefgh'].map((id) => [id, true])) };
    equal(await store.amendLog({ org, decisionId }, labelling('h')), expected);
    equal(await rowsOf(store, { org }), [expected]);
  },

  async 'a label that races an erasure brings nothing back'(store, org) {
    if (!store.amendLog || !store.eraseLog) return;
    const entries = Array.from({ length: 8 }, () => entry(org, { ...ANSWERED, review: 'audit' }));
    await store.record(entries);
    for (const { row } of entries) {
      const label = (id: string): unknown => store.amendLog?.({ org, decisionId: row.decisionId }, labelling(id));
      await Promise.all([label('a'), store.eraseLog([erased(row)]), label('b')]);
    }
    equal(await rowsOf(store, { org }), entries.map(({ row }) => erased(row)).reverse());
    for (const selection of ['pending', 'audits', 'labelled'] as const)
      equal((await store.readReviews?.({ org, agent: 'a' }, { selection, limit: 10 })) ?? [], []);
  },

  async 'readReviews pages through each selection, oldest first, and follows labels'(store, org) {
    if (!store.readReviews) return;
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
        const page: StoredRow[] | undefined = await store.readReviews?.(
          { org, agent: 'a', ...filter },
          { selection, limit: 1, after },
        );
        const [found, ...extra] = page ?? [];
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
    if (!store.amendLog) return;
    for (const { row } of entries.slice(0, 2))
      await store.amendLog({ org, decisionId: row.decisionId }, labelling('b'));
    equal(await placesOf('pending'), [4, 1]);
    equal(await placesOf('labelled'), [1, 2, 0]);
  },

  async 'pruneLog spares labelled rows when asked to'(store, org) {
    if (!store.amendLog) return;
    const labelled = entry(org, ANSWERED);
    await store.record([labelled, entry(org, { ...ANSWERED, review: 'audit' })]);
    const kept = await store.amendLog({ org, decisionId: labelled.row.decisionId }, labelling('a'));
    equal([await store.pruneLog({ org }, { keepLabelled: true }), await rowsOf(store, { org })], [1, [kept]]);
    equal(await store.pruneLog({ org }, { keepLabelled: false }), 1);
  },

  async 'countAnswers gives what the rows add up to, also after erasing and pruning'(store, org) {
    if (!store.countAnswers) return;
    const variants: Partial<LogRow>[] = [
      {},
      { review: 'audit' },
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
      equal(comparable((await store.countAnswers?.(filter)) ?? []), comparable(tally.totals()));
    };
    await compare();
    await compare({ sinceMs: START_MS + 1, untilMs: START_MS + DAY_MS });
    await store.eraseLog?.(entries.slice(-variants.length, -5).map(({ row }) => erased(row)));
    await store.pruneLog({ org, untilMs: START_MS + 1 });
    await compare();
  },

  async 'a name has one shadow, which every version gives'(store, org) {
    if (!store.shadowDefinition) return;
    const key = { org, agent: 'a', name: AWKWARD };
    for (const json of ['1', '2']) await store.pushDefinition(key, json);
    await store.publishDefinition(key, 1);
    const others = [{ name: 'other' }, { agent: 'b' }, { org: `${org}-2` }].map((other) => ({ ...key, ...other }));
    for (const other of others) await store.pushDefinition(other, '1');
    await store.shadowDefinition(key, { version: 2, share: 1 });
    await store.pushDefinition(key, '3');
    for (const shadow of [{ version: 3, share: 0.1 }, undefined]) {
      await store.shadowDefinition(key, shadow);
      const listed = (await store.listDefinitions(key)).filter(({ name }) => name === AWKWARD);
      const given = [await store.readDefinition(key), await store.readDefinition(key, 2), ...listed];
      equal(
        given.map((each) => each?.shadow),
        Array(5).fill(shadow),
      );
      for (const other of others) ok(!(await store.readDefinition(other, 1))?.shadow, 'Another name has the shadow.');
    }
  },
};
