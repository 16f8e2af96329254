import type { LogFilter } from '@decisions/router';
import type { ReviewSelection } from '@decisions/router/internal';
import type { Value } from '../database/database';

/** The port's filter, and what the store selects by for its own methods. */
export interface RowFilter extends LogFilter {
  readonly selection?: ReviewSelection | undefined;
  readonly isUnlabelled?: boolean | undefined;
}

export const UNLABELLED = 'in_labelled IS NULL';

/** One that is absent, or has an undefined value, is left out. */
export type Condition = readonly [sql: string, ...values: (Value | undefined)[]] | false | undefined;

/** Some rows of a table, as the text that follows `FROM`. */
export interface Selection {
  readonly sql: string;
  readonly values: readonly Value[];
}

export type Selections = Iterable<Selection> | AsyncIterable<Selection>;

/** `index` is for SQLite alone. */
export function selectRows(filter: RowFilter, more: readonly Condition[] = [], index?: string): Selection {
  return select(`decisions_log${index ? ` INDEXED BY ${index}` : ''}`, [...conditionsOf(filter), ...more]);
}

export function select(table: string, conditions: readonly Condition[]): Selection {
  const used = conditions.flatMap((condition) => (condition && !condition.includes(undefined) ? [condition] : []));
  return {
    sql: `${table} WHERE ${used.map(([sql]) => sql).join(' AND ')}`,
    values: used.flatMap(([, ...values]) => values as Value[]),
  };
}

function conditionsOf(filter: RowFilter): Condition[] {
  const { error, purpose, selection } = filter;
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
    // SQLite uses a partial index only if the statement spells out its condition.
    [purpose === 'live' ? 'purpose = ?' : "purpose = ? AND purpose <> 'live'", purpose],
    ['decision_version = ?', filter.decisionVersion],
    ['model = ?', filter.model],
    selection && [`in_${selection} = 1`],
    filter.isUnlabelled && [UNLABELLED],
  ];
}
