import { accessSync, constants, existsSync, realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { InvalidArgumentError } from 'commander';

const MS_PER_UNIT: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

type Parser<Value> = (text: string) => Value;

export function decimal(min: number, max = Number.POSITIVE_INFINITY): Parser<number> {
  return (text) => inRange(/^(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : Number.NaN, min, max, 'a number');
}

export function whole(min: number, max = Number.POSITIVE_INFINITY): Parser<number> {
  return (text) => inRange(/^\d+$/.test(text) ? Number(text) : Number.NaN, min, max, 'a whole number');
}

export const usd: Parser<number> = decimal(0, 1e9);

function inRange(value: number, min: number, max: number, kind: string): number {
  if (value >= min && value <= max) return value;
  throw new InvalidArgumentError(
    `It must be ${kind}, ${Number.isFinite(max) ? `from ${min} to ${max}` : `at least ${min}`}.`,
  );
}

/** An age, a day, or a time in ISO 8601. With no zone it is in UTC, as the log is. */
export function moment(text: string): Date {
  const [, count, unit = ''] = text.match(/^(\d{1,5})([smhd])$/) ?? [];
  if (count) return new Date(Date.now() - Number(count) * (MS_PER_UNIT[unit] as number));
  const [, day, time = '00:00', zone = 'Z'] =
    text.match(/^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:\d\d)?)?$/) ?? [];
  const date = new Date(`${day}T${time}${zone}`);
  // Date would take 30 February for 2 March.
  if (day && !Number.isNaN(date.getTime()) && new Date(day).toISOString().startsWith(day)) return date;
  throw new InvalidArgumentError(
    'It must be an age such as 90m, 12h or 7d, or a date such as 2026-12-31 or 2026-12-31T09:30Z.',
  );
}

/** A calendar month in UTC. `until` is when the next begins. */
export interface Month {
  readonly name: string;
  readonly since: Date;
  readonly until: Date;
}

export function month(name: string): Month {
  if (!/^\d{4}-(0[1-9]|1[0-2])$/.test(name))
    throw new InvalidArgumentError('It must be a year and a month, such as 2026-11.');
  const since = new Date(`${name}-01T00:00Z`);
  const until = new Date(since);
  until.setUTCMonth(since.getUTCMonth() + 1);
  return { name, since, until };
}

export function cutOff(text: string): Date {
  if (/^\d+m$/.test(text))
    throw new InvalidArgumentError('That could be minutes or months. Give hours or days, such as 180d.');
  return moment(text);
}

/** A file that is written last, and so is checked before the work begins. */
export function outputPath(...endings: readonly string[]): Parser<string> {
  return (path) => {
    if (!endings.some((ending) => path.toLowerCase().endsWith(ending)))
      throw new InvalidArgumentError(`It must end in ${endings[0]}.`);
    try {
      accessSync(`${dirname(existsSync(path) ? realpathSync(path) : path)}/.`, constants.W_OK);
      return path;
    } catch {
      throw new InvalidArgumentError('Its folder does not exist, or may not be written to.');
    }
  };
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
