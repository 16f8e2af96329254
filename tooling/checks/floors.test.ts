import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../kit/run-node';
import { packageFolders } from '../kit/workspace';
import { importsOf } from './imports';

/** Lowest first. A folder imports only from lower floors, and so not from another on its own. */
const ROUTER_FLOORS: readonly (readonly string[])[] = [
  ['model'],
  ['store'],
  ['request', 'attempts', 'cache', 'telemetry'],
  ['billing', 'log', 'definitions'],
  ['call'],
  ['batch', 'shadow'],
  ['client'],
];

interface Edge {
  readonly from: string;
  readonly to: string;
}

const LOOSE = 'src';

/** A subfolder belongs to its top folder, and the loose files make one folder. */
const folderOf = (file: string): string => (file.includes('/') ? file.split('/')[0] : LOOSE);
const describeEdge = ({ from, to }: Edge): string => `${from} imports ${to}`;

function edgesOf(packageFolder: string): Edge[] {
  return importsOf(packageFolder).filter(({ to }) => to !== undefined && !to.startsWith('../'));
}

/** An entry point is a loose file that nothing imports. It stands above every folder, so it may import any. */
function betweenFolders(edges: readonly Edge[]): Edge[] {
  const isEntryPoint = (file: string) => folderOf(file) === LOOSE && !edges.some(({ to }) => to === file);
  return edges.filter(({ from, to }) => folderOf(from) !== folderOf(to) && !isEntryPoint(from));
}

/** The imports that make one circle among the groups of files, or none. */
function findCircle(edges: readonly Edge[], groupOf = (file: string) => file): string[] {
  const cleared = new Set<string>();
  const visit = (group: string, trail: readonly Edge[]): readonly Edge[] | undefined => {
    const start = trail.findIndex(({ from }) => groupOf(from) === group);
    if (start >= 0) return trail.slice(start);
    if (cleared.has(group)) return undefined;
    for (const edge of edges.filter(({ from }) => groupOf(from) === group)) {
      const circle = visit(groupOf(edge.to), [...trail, edge]);
      if (circle) return circle;
    }
    cleared.add(group);
  };
  for (const { from } of edges) {
    const circle = visit(groupOf(from), []);
    if (circle) return circle.map(describeEdge);
  }
  return [];
}

/** The imports that do not go down. A file that is on no floor can neither import nor be imported. */
function notDownward(edges: readonly Edge[]): string[] {
  const floorOf = (file: string) => ROUTER_FLOORS.findIndex((floor) => floor.includes(folderOf(file)));
  return betweenFolders(edges)
    .filter(({ from, to }) => floorOf(to) < 0 || floorOf(to) >= floorOf(from))
    .map(describeEdge);
}

test('each folder of the router has a floor', () => {
  const entries = readdirSync(join(ROOT, 'packages/router/src'), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect(folders.sort()).toEqual(ROUTER_FLOORS.flat().sort());
});

test("the router's folders import only from lower floors", () => {
  expect(notDownward(edgesOf('packages/router'))).toEqual([]);
});

test.each([
  ['index', 'client/client', true],
  ['call/path', 'store/memory/log', true],
  ['store/memory/log', 'store/port', true],
  ['call/path', 'batch/batch', false],
  ['log/writer', 'billing/holds', false],
  ['call/path', 'helper', false],
])('whether %s may import %s: %s', (from, to, allowed) => {
  expect(notDownward([{ from, to }])).toHaveLength(allowed ? 0 : 1);
});

test.each(packageFolders)('no files of %s import each other in a circle', (packageFolder) => {
  const edges = edgesOf(packageFolder);
  expect(edges).not.toEqual([]);
  expect(findCircle(edges)).toEqual([]);
});

test.each(packageFolders)('no folders of %s import each other in a circle', (packageFolder) => {
  expect(findCircle(betweenFolders(edgesOf(packageFolder)), folderOf)).toEqual([]);
});

test.each([
  [['a/one imports b/one', 'b/deep/two imports c/one', 'c/two imports a/two']],
  [['helper imports a/one', 'a/two imports other']],
])('a circle of folders is found though no files make one: %j', (circle) => {
  const edges = ['index imports helper', 'index imports a/one', ...circle]
    .map((line) => line.split(' imports '))
    .map(([from, to]) => ({ from, to }));
  expect(findCircle(edges)).toEqual([]);
  expect(findCircle(betweenFolders(edges), folderOf)).toEqual(circle);
  expect(findCircle(betweenFolders(edges.slice(0, -1)), folderOf)).toEqual([]);
});
