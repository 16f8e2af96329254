import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { DecisionQuestions } from '@decisions/sdk';
import { Command } from 'commander';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../../../tooling/kit/run-node';
import { withInputFlags } from '../dataset/dataset';
import { openTable } from '../files/open-table';
import { withLabelFlags } from '../flags/label-flags';
import { say } from '../terminal/output';
import { type LabelFlags, readExamples } from './examples';

vi.mock('../terminal/output', async (original) => ({ ...(await original<object>()), say: vi.fn() }));

// All the rows are synthetic, in the shapes that helpdesks and annotation tools write.
const questions = {
  team: { type: 'choice', instructions: 'Which team?', options: { billing: 'Money', tech: 'Faults' } },
  refund: { type: 'odds', instructions: 'Is a refund wanted?' },
} as DecisionQuestions;
const A = { text: 'Paid twice, "café"', team: 'billing' };
const B = { text: 'It hangs', team: 'tech' };
const ROWS = [A, B];
const CLEAN = ROWS.map(({ text, team }) => [text, team]);

function save(name: string, content: unknown): string {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return path;
}

async function read(name: string, content: unknown, args = ''): Promise<unknown[][]> {
  const command = withLabelFlags(withInputFlags(new Command().exitOverride()));
  const flags = command.parse(args.split(' ').filter(Boolean), { from: 'user' }).opts<LabelFlags>();
  const { all } = await readExamples(save(name, content), questions, flags);
  return all.map(({ state, labels }) => [state, ...labels.values()]);
}

const lines = (...rows: unknown[]) => rows.map((row) => JSON.stringify(row)).join('\n');
const each = (shape: (row: typeof A) => unknown) => ROWS.map(shape);
const chose = (choice: string, from_name = 'topic') => ({ from_name, type: 'choices', value: { choices: [choice] } });
const task = (text: string, ...annotations: unknown[]) => ({
  id: 1,
  data: { text },
  annotations,
  predictions: [{ model_version: 'm', result: [chose('tech')] }],
});
const annotated = [
  task(A.text, { result: [chose('billing')] }, { result: [chose('tech')], was_cancelled: true }),
  task('Nobody looked'),
  task('Sent back', { result: [chose('tech')], reviews: [{ accepted: false }] }),
  task(B.text, { result: [chose('tech')] }, { result: [chose('Tech')], was_cancelled: false }),
];
const viewed = (cut: string) => ({ rows: each((row) => ({ row: { ...row, log: '' }, truncated_cells: [cut] })) });
const byAnnotator = (column: string, ...teams: string[]) =>
  [`id,text,team,${column}`, ...teams.map((team, index) => `1,"Paid twice, ""café""",${team},${index}`)]
    .toSpliced(2, 0, '2,It hangs,tech,0')
    .join('\n');
const CSV = 'text,team\n"Paid twice, ""café""",billing\nIt hangs,tech\n';

test.each<[string, unknown, string?]>([
  ['a page with side-loaded lists', { users: [{ id: 1, name: 'Al' }], tickets: ROWS, next_page: null }],
  ['empty lists that are not rows', { tickets: ROWS, errors: [], _links: [], meta: { filters: [] } }],
  ['lines in a .json file', lines(...ROWS)],
  ['a page on each line', lines({ tickets: [A], next_page: 'p2' }, { tickets: [B], next_page: null })],
  ['a counted page on each line', lines(...each((row) => ({ totalSize: 2, records: [row] })))],
  ['a cut cell that is not used', viewed('log')],
  ['a list of tags', each(({ text, team }) => ({ text, team: { type: 'tag.list', tags: [{ id: 1, tag: team }] } }))],
  ['labels as nodes', each(({ text, team }) => ({ text, team: { nodes: [{ name: team }] } }))],
  ['an array of pages', ROWS.map((row) => ({ results: [row], paging: {} }))],
  ['indented objects in a row', ROWS.map((row) => JSON.stringify(row, null, 2)).join('\r\n')],
  ['an embedded list', { _embedded: { conversations: ROWS }, page: { size: 25 } }],
  ['fields in an envelope', { issues: each((row) => ({ id: 1, fields: { ...row, status: { text: 'Open' } } })) }],
  ['edges', { data: { issues: { edges: each((node) => ({ cursor: 'c', node })), pageInfo: {} } } }],
  ['a data frame by column', { text: { 7: A.text, 2: B.text }, team: { 2: B.team, 7: A.team } }, 'reversed'],
  ['a data frame by index', { 0: A, 1: B }],
  ['a split data frame', { columns: ['text', 'team'], index: [0, 1], data: CLEAN }],
  ['a data frame with a schema', { schema: { fields: [{ name: 'text' }, { name: 'team' }] }, data: ROWS }],
  ['a list for each column', { text: [A.text, B.text], team: [A.team, B.team] }],
  ['a range of cells', { range: 'A1:B3', values: [['text', 'team'], ...CLEAN] }],
  ['an array of arrays of rows', [[A], [B], []]],
  ['rows under their ids, in a wrapper', { tickets: { t1: A, t2: B } }],
  ['rows with lists of their own', each((row) => ({ id: 1, ...row, _embedded: { threads: [{ text: 'x' }] } }))],
  ['rows under their ids', { a1: A, b2: B }],
  ['numbers that JSON lacks', lines(...ROWS).replaceAll('}', ',"n":[NaN,-Infinity]}')],
  ['lists of one', [...each((row) => ({ ...row, team: [row.team] })), { text: 'None', team: [] }]],
  ['a flag for each option', each(({ text, team }) => ({ text, team: { billing: 0, tech: 0, [team]: 1 } }))],
  [
    'numbered classes',
    {
      features: [{ name: 'team', type: { names: ['tech', 'billing'] } }],
      rows: [{ row: { ...A, team: 1 } }, { row: { ...B, team: 0 } }, { row: { text: 'None', team: -1 } }],
    },
  ],
  [
    'flattened responses',
    each(({ text, team }) => ({
      text,
      'team.responses': [team, 'tech'],
      'team.responses.status': ['submitted', 'discarded'],
      'team.suggestion': 'tech',
    })),
  ],
])('JSON with %s gives the clean rows', async (_, content, order) => {
  expect(await read('in.json', content, '--state text')).toEqual(order ? CLEAN.toReversed() : CLEAN);
});

test.each<[string, unknown]>([
  ['annotations', annotated],
  ['annotations[].result[].value.choices', annotated],
  ['annotations', each(({ text, team }) => task(text, { result: [chose('yes', 'refund'), chose(team, 'team')] }))],
  [
    'annotations',
    each(({ text, team }) => task(text, { result: [chose('tech')] }, { result: [chose(team)], ground_truth: true })),
  ],
  [
    'accept',
    [
      ...each(({ text, team }) => ({ text, accept: [team], answer: 'accept' })),
      ...['reject', 'ignore'].map((answer) => ({ text: answer, accept: ['tech'], answer })),
    ],
  ],
  [
    'responses',
    each(({ text, team }) => ({
      fields: { text },
      responses: [
        { values: { team: { value: team } }, status: 'submitted' },
        { values: { team: { value: 'tech' } }, status: 'draft' },
        { values: { refund: { value: 'yes' } }, status: 'submitted' },
      ],
    })),
  ],
  ['labels', each(({ text, team }) => ({ text, labels: [{ label: team }, { label: 'tech', source: 'model' }] }))],
  [
    'custom_fields[id=42].value',
    each(({ text, team }) => ({
      text,
      custom_fields: [
        { id: 1, value: 'tech' },
        { id: 42, value: team },
      ],
    })),
  ],
])("only people's finished labels are taken from %s (%#)", async (column, content) => {
  expect(await read('in.json', content, `--state text --label team=${column}`)).toEqual(CLEAN);
});

test.each<[string, string | Buffer, string?]>([
  ['a space after each comma', 'id, "text", team\n1, "Paid twice, ""café""", billing\n2, It hangs, tech\n'],
  ['lists in cells', CSV.replace('billing', "['billing']").replace('tech', '"{""choices"": [""tech""]}"')],
  ['a mark against --encoding', `\uFEFF${CSV}`, '--encoding windows-1252'],
  ['UTF-16', Buffer.from(`\uFEFF${CSV}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${CSV}`, 'utf16le').swap16()],
])('CSV with %s gives the clean rows', async (_, content, flags = '') => {
  expect(await read('in.csv', content, `--state text ${flags}`)).toEqual(CLEAN);
});

test.each<[string, unknown, string, string]>([
  ['in.json', { groups: [{ text: 'x', team: 'tech' }], tickets: ROWS }, '', '--rows tickets'],
  ['in.json', { tickets: [], users: ROWS }, '', '--rows users'],
  ['in.csv', byAnnotator('annotator', 'tech', 'billing', 'billing'), '', '--disagreements majority'],
  ['in.csv', byAnnotator('annotation_id', 'billing', 'tech', 'billing'), '', '--disagreements majority'],
  ['in.jsonl', lines({ items: [A] }, { items: [B] }), '--label team=team', '--rows items'],
  ['in.json', [A, { ...B, team: ['tech', 'billing', 'tech'] }], '', '--disagreements majority'],
  ['in.json', [...ROWS, { text: 'Both', team: ['tech', 'billing'] }], '', '--disagreements skip'],
  ['in.json', [...ROWS, { ...A, status: 'rejected' }], '', '--rejected skip'],
  ['in.json', [A, { ...B, status: 'rejected' }], '', '--rejected keep'],
  ['in.json', each(({ text, team }) => ({ text, predicted: team })), '--label team=predicted', '--predicted keep'],
  ['in.json', [A, { ...B, team: 'Technical' }], '', '--label-as technical=tech'],
  ['in.json', each((row) => ({ ...row, team_confidence: 1 })), '', '--label team=team'],
  ['in.json', CLEAN, '--state 1 --label team=2', '--no-header'],
  ['in.json', annotated, '', '--label team=annotations'],
  ['in.csv', 'id,text,team\n1, "Paid twice, ""café""", billing\n2, It hangs, tech\n', '', '--skip-spaces'],
])('an ambiguous file names the flag that settles it (%#)', async (name, content, flags, remedy) => {
  await expect(read(name, content, `--state text ${flags}`)).rejects.toThrow(remedy.split(' ')[0]);
  expect(await read(name, content, `--state text ${flags} ${remedy}`)).toEqual(CLEAN);
});

test.each<[unknown, string, string]>([
  [annotated, '--label team=annotations', 'could give the labels away'],
  [annotated, '--label team=annotations.0.result --state annotations.result', 'holds labels'],
  [each((node) => ({ cursor: 'c', node })), '--label team=team', 'Name the state'],
  [each((node) => ({ node })), '--label team=team --state node', 'holds labels'],
  [annotated, '--label team=predictions --state text', '--predicted keep'],
  [
    [task('x', { result: [chose('yes', 'a'), chose('no', 'b')] })],
    '--label refund=annotations --state text',
    '[from_name=a]',
  ],
  [[task('x', { result: [chose('yes', 'team')] })], '--label refund=annotations --state text', 'not refund'],
  [[{ a: { text: 'x' }, b: { text: 'y' }, team: 'tech' }], '--state text', 'Choose "a.text" or "b.text"'],
  [{ tickets: ROWS }, '--state tickets.text --label team=tickets.team', 'one row of a whole list'],
  [viewed('text'), '--state text', '"text" was cut short'],
  [viewed('team'), '--state text', '"team" was cut short'],
  [viewed('log'), '--rows rows.row', '"log" was cut short'],
  [{ id: 1, fields: { ...A, subtasks: [{ fields: B }] } }, '--state text', '--rows . if'],
  [{ data: null, errors: ROWS }, '--state text', 'failed request'],
  [each(({ text, team }) => ({ text, label: 0, label_text: team })), '--label team=label_text', '"label" could give'],
  [each((row) => ({ ...row, _annotator_id: 'a' })), '', '"_annotator_id" could give'],
  [each((row) => ({ ...row, teamId: 1 })), '', '"teamId" could give'],
  [each((row) => ({ ...row, team_confidence: 1 })), '--label team=team', '"team_confidence" could give'],
  [
    [{ text: 'x', answer: 'accept', versions: [{ answer: 'accept' }] }],
    '--label refund=answer',
    '"versions" could give',
  ],
  [{ data: { tickets: [] }, users: ROWS }, '--state text', '--rows data.tickets'],
  [[{ text: 'x', team: [[0, 5, 'billing']] }], '--state text --label-as 0= --label-as 5=', 'is a span'],
  [[{ text: 'x', refund: '[[0, 1, "yes"]]' }], '--state text --disagreements majority', 'is a span'],
  [[{ text: 'x', team: [{ start_offset: 0, end_offset: 5, label: 'billing' }] }], '--state text', 'is a span'],
  [{ tickets: [], users: ROWS }, '--rows tickets', 'has no rows'],
  [`${lines(A)}\n{"text": oops}`, '', 'row 2: it is not a JSON object: Unexpected'],
  [Buffer.from('\uFEFF[{"text":"\uD800"}]', 'utf16le'), '', 'is not UTF-16LE text'],
])('what would be misread is refused (%#)', async (content, flags, message) => {
  await expect(read('in.json', content, flags)).rejects.toThrow(message);
});

test.each([
  [{ nextRecordsUrl: '/more' }, true],
  [{ maxResults: 2, total: 3 }, true],
  [{ num_rows_total: 3 }, true],
  [{ total_count: 2 }, false],
])('a page with %j is reported as one of several: %s', async (paging, hasMore) => {
  vi.mocked(say).mockClear();
  await read('in.json', { ...paging, items: ROWS }, '--state text');
  expect(vi.mocked(say).mock.calls.join().includes('there are more')).toBe(hasMore);
});

test("a verdict answers a yes-or-no question, and only the question's own", async () => {
  const rows = ['accept', 'reject', 'ignore'].map((answer) => ({ text: answer, label: 'REFUND', answer }));
  const content = lines(...rows, { text: 'other', label: 'URGENT', answer: 'accept' });
  expect(await read('in.jsonl', content, '--state text --label refund=answer')).toEqual([
    ['accept', 'yes'],
    ['reject', 'no'],
  ]);
});

const judged = each(({ text, team }) => ({ text, label: team, answer: 'accept' }));
const field = (text: string, value: string, prediction: object) => ({ text, label: { value, prediction } });

test.each<[string, unknown[]]>([
  ['no verdict', [...judged, { text: 'Unseen', label: 'tech' }]],
  ['a blank verdict', [...judged, { text: 'Unseen', label: 'tech', answer: '' }]],
  [
    'an unconfirmed prediction',
    [
      field(A.text, 'billing', { confirmed: true, predicted: 'billing' }),
      field(B.text, 'tech', { confirmed: false, predicted: 'billing' }),
      field('Unseen', 'tech', { confirmed: false, predicted: 'tech' }),
    ],
  ],
])('a label with %s is left out, and the flag that keeps it is named', async (_, rows) => {
  const flags = '--state text --label team=label';
  vi.mocked(say).mockClear();
  expect(await read('in.json', rows, flags)).toEqual(CLEAN);
  expect(vi.mocked(say).mock.calls.join()).toMatch(/Left out 1 label .*--predicted keep/);
  expect(await read('in.json', rows, `${flags} --predicted keep`)).toEqual([...CLEAN, ['Unseen', 'tech']]);
});

test("annotators' rows are one example only if they have the same task and state", async () => {
  expect(await read('in.csv', byAnnotator('annotator', 'billing', '', 'billing'), '--state text')).toEqual(CLEAN);
  expect(await read('in.csv', byAnnotator('agent', 'billing', 'tech'), '--state text')).toHaveLength(3);
  const apart = 'id,text,team,annotator\n1,x,tech,1\n2,x,billing,2\n2,y,tech,1';
  expect(await read('in.csv', apart, '--state text')).toHaveLength(3);
  const settled = 'id,task_id,text,team,annotator,ground_truth\n1,7,x,tech,1,False\n2,7,x,billing,2,True';
  expect(await read('in.csv', settled, '--state text')).toEqual([['x', 'billing']]);
});

test('any rows come out of a wrapper as they went in', async () => {
  const row = fc.record({ text: fc.string({ unit: fc.constantFrom(...'a"\\{}[],:\n', 'NaN') }), more: fc.jsonValue() });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), fc.nat(2), async (rows, indent) => {
    const path = save('in.json', JSON.stringify({ count: 1, data: { rows } }, null, indent));
    const found = [];
    for await (const { json } of (await openTable(path, { needs: ['text'] })).rows()) found.push(JSON.parse(`${json}`));
    expect(JSON.stringify(found)).toBe(JSON.stringify(rows));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
