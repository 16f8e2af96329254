import type { LogRow } from '../log/row';
import type { LogFilter } from './port';

const FIRST_FIELDS = ['org', 'agent', 'provider', 'decisionName', 'decisionId'] as const;
/** A store written for 0.1.0 does not know these. */
export const ADDED_FIELDS = ['subject', 'purpose', 'decisionVersion', 'model'] as const;

export function matchesFilter(row: LogRow, filter: LogFilter): boolean {
  const { sinceMs, untilMs, error } = filter;
  return (
    FIRST_FIELDS.every((field) => filter[field] === undefined || filter[field] === row[field]) &&
    (sinceMs === undefined || Date.parse(row.at) >= sinceMs) &&
    (untilMs === undefined || Date.parse(row.at) < untilMs) &&
    (error === undefined || error === Boolean(row.error) || error === row.error?.code) &&
    matchesAddedFields(row, filter)
  );
}

export function matchesAddedFields(row: LogRow, filter: LogFilter): boolean {
  const fields = row.purpose ? row : { ...row, purpose: 'live' };
  return ADDED_FIELDS.every((field) => filter[field] === undefined || filter[field] === fields[field]);
}
