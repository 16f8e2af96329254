// The periods that the screens offer, and the times that an address can give.
import { DAY_MS } from '@decisions/sdk/internal';
import { HTTPException } from 'hono/http-exception';
import { describeTime } from '../describe/time';
import { moment, month } from '../flags/arguments';
import type { Markup } from '../view/markup';
import { type Query, select } from './controls';

const LISTED_MONTHS = 13;
const RECENT = ['last1', 'last7', 'last30', 'last90', 'last365'];

export interface Period {
  /** As the address gives it. */
  readonly value: string;
  readonly title: string;
  readonly since?: Date | undefined;
  /** Only a month has one. */
  readonly until?: Date | undefined;
}

/** Reads `all`, a month such as `2026-11`, `last7` for seven UTC days that end with today, or what `--since` takes. */
export function periodOf(value: string): Period {
  if (value === 'all') return { value, title: 'All time' };
  if (/^\d{4}-\d\d$/.test(value)) {
    const { since, until } = parsed(value, 'month', month);
    const title = since.toLocaleDateString('en-US', { month: 'long', year: 'numeric', timeZone: 'UTC' });
    return { value, title, since, until };
  }
  if (RECENT.includes(value)) {
    const days = Number(value.slice('last'.length));
    const since = new Date((Math.floor(Date.now() / DAY_MS) + 1 - days) * DAY_MS);
    return { value, title: days === 1 ? 'Today' : `Last ${days} days`, since };
  }
  const since = parsed(value, 'time', moment);
  return { value, title: `Since ${describeTime(since.toISOString())}`, since };
}

/** It starts when the UTC day of its start does. */
export function inWholeDays(period: Period): Period {
  const { since } = period;
  return since && since.getTime() % DAY_MS !== 0 ? periodOf(since.toISOString().slice(0, 10)) : period;
}

/** The period in use is always among its choices. */
export function periodSelect(inUse: Period): Markup {
  const months = Array.from({ length: LISTED_MONTHS }, (_, back) => monthBefore(new Date(), back));
  const values = new Set(['all', ...RECENT, ...months, inUse.value]);
  return select(
    'Period',
    'period',
    [...values].map((value) => [value, periodOf(value).title]),
    inUse.value,
  );
}

export function monthBefore(date: Date, months: number): string {
  return new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - months)).toISOString().slice(0, 7);
}

/** The fields that give Calls exactly this period. */
export function periodQuery(
  period: Readonly<Partial<Record<'since' | 'until', Date | string | null | undefined>>>,
): Query {
  const [since, until] = [period.since, period.until].map((time) =>
    time ? new Date(time).toISOString().replace('T00:00:00.000Z', '') : undefined,
  );
  return { since, until };
}

/** A form's date or age, read as `--since` reads it. */
export function timeOf(text: string | undefined): Date | undefined {
  return text ? parsed(text, 'time', moment) : undefined;
}

function parsed<Value>(text: string, kind: string, parse: (text: string) => Value): Value {
  try {
    return parse(text);
  } catch (error) {
    throw new HTTPException(400, { message: `"${text}" is not a ${kind}. ${(error as Error).message}` });
  }
}
