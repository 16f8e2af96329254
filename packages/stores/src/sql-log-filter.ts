import type { LogFilter } from '@decisions/router';
import type { Value } from './database';

/** One with an undefined value is left out. */
export type Condition = readonly [sql: string, ...values: (Value | undefined)[]];

/** Some rows of the log, as the text that follows `FROM`. */
export interface Selection {
  readonly sql: string;
  readonly values: readonly Value[];
}

export type Selections = Iterable<Selection> | AsyncIterable<Selection>;

/** `index` is for SQLite alone. */
export function selectRows(filter: LogFilter, more: readonly Condition[] = [], index?: string): Selection {
  const used = [...conditionsOf(filter), ...more].filter((condition) => !condition.includes(undefined));
  return {
    sql: `decisions_log${index ? ` INDEXED BY ${index}` : ''} WHERE ${used.map(([sql]) => sql).join(' AND ')}`,
    values: used.flatMap(([, ...values]) => values as Value[]),
  };
}

function conditionsOf(filter: LogFilter): Condition[] {
  const { error, decisionVersion, model } = filter;
  return [
    ['org = ?', filter.org],
    ['agent = ?', filter.agent],
    ['at_ms >= ?', filter.sinceMs],
    ['at_ms < ?', filter.untilMs],
    ['provider = ?', filter.provider],
    ['decision_name = ?', filter.decisionName],
    ['decision_id = ?', filter.decisionId],
    typeof error === 'boolean' ? [error ? 'error_code IS NOT NULL' : 'error_code IS NULL'] : ['error_code = ?', error],
    ['subject = ?', filter.subject],
    [filter.purpose === 'live' ? '(purpose = ? OR purpose IS NULL)' : 'purpose = ?', filter.purpose],
    inColumnOrBody('decision_version', 'decisionVersion', decisionVersion),
    inColumnOrBody('model', 'model', model),
  ];
}

/**
 * 0.1.0 leaves `purpose` and the column null, and has the field only in the body. That is searched as text, since
 * PostgreSQL's JSON functions reject a body with `\u0000` or a lone surrogate, and SQLite's `LIKE` ignores case.
 *
 * The match is exact. Quotes inside strings are escaped, so only a key can match. The only other keys that users name
 * are question ids, which hold objects, and labels, which hold numbers and never follow a string as these fields do.
 */
function inColumnOrBody(column: string, field: string, value: string | number | undefined): Condition {
  const text = `","${field}":${JSON.stringify(value)},`;
  return [`(${column} = ? OR purpose IS NULL AND replace(body, ?, '') <> body)`, value, text];
}
