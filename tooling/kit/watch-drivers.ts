import Libsql from 'libsql';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';

/** Watches both drivers. The function that it returns gives the SQL that `work` sends, with its values written in. */
export function watchDrivers(): (work: () => Promise<unknown>) => Promise<string[]> {
  const all = vi.spyOn(Object.getPrototypeOf(new Libsql(':memory:').prepare('SELECT 1')), 'all').mock;
  const prepare = vi.spyOn(Libsql.prototype, 'prepare').mock;
  const query = vi.spyOn(pg.Client.prototype, 'query').mock;
  onTestFinished(() => void vi.restoreAllMocks());
  const sqlOf = (statement: unknown): unknown =>
    prepare.calls[prepare.results.findIndex(({ value }) => value === statement)]?.[0];
  const literal = (value: unknown): string => (typeof value === 'string' ? `'${value}'` : String(value));
  return async (work) => {
    const [allBefore, queriesBefore] = [all.calls.length, query.calls.length];
    await work();
    const sent = [
      ...all.calls.map(([values], at) => [sqlOf(all.contexts[at]), values]).slice(allBefore),
      ...query.calls.slice(queriesBefore),
    ] as [string, unknown[]?][];
    return sent.map(([sql, [...values] = []]) => sql.replace(/\?|\$\d+/g, () => literal(values.shift())));
  };
}
