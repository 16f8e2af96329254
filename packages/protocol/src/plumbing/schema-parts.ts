import * as z from 'zod/mini';
import { DecisionError } from '../contract/error';
import { type FieldPath, formatPath } from './field-path';
import { nearestName } from './nearest-name';
import { oncePer } from './once-per';
import { setOwn } from './to-json';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

export const functionSchema: z.ZodMiniType<unknown> = z.custom(
  (value) => typeof value === 'function',
  'must be a function',
);

/** Like `z.record`, which drops a `__proto__` key. Here any id or label must work. */
export function keyed<Value>(schema: z.ZodMiniType<Value>): z.ZodMiniType<Record<string, Value>> {
  return z.transform((input: unknown, context) => {
    const result: Record<string, Value> = {};
    if (!isRecord(input)) {
      context.issues.push({ code: 'invalid_type', expected: 'object', input });
      return result;
    }
    for (const key of Object.keys(input)) {
      const member = parse(schema, input[key]);
      if (!member.success) {
        const { message, path } = member.error.issues[0] as z.core.$ZodIssue;
        context.issues.push({ code: 'custom', message, path: [key, ...path], input: undefined });
        break;
      }
      setOwn(result, key, member.data);
    }
    return result;
  });
}

/** An object that refuses unknown fields, since a misspelt one would otherwise be ignored without a word. */
export function closedObject<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return undefined;
      return unknownField(issue.keys[0] ?? '', Object.keys(shape));
    },
  });
}

/** Refuses a misspelt option of a factory, which could otherwise send data to a default host. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new DecisionError('decision_invalid', `${owner} ${unknownField(unknown, known)}.`);
}

function unknownField(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  const hint = nearest ? `; the nearest known one is ${nearest}` : '';
  return `has an unknown field ${formatPath([name])}${hint}`;
}

const invalidFields = new WeakMap<DecisionError, FieldPath>();

/** The field that an error from `parseInput` is about. */
export function invalidFieldOf(error: DecisionError): FieldPath | undefined {
  return invalidFields.get(error);
}

/** Parses `input`, or throws `decision_invalid` naming the field under `root`. */
export function parseInput<Value>(schema: z.ZodMiniType<Value>, input: unknown, root: FieldPath = []): Value {
  return parseOrThrow(schema, input, (path, problem) => {
    const field = [...root, ...path];
    const error = new DecisionError('decision_invalid', `${formatPath(field) || 'The request'} ${problem}.`);
    invalidFields.set(error, field);
    return error;
  });
}

export function parseOrThrow<Value>(
  schema: z.ZodMiniType<Value>,
  input: unknown,
  toError: (path: FieldPath, problem: string) => Error,
): Value {
  const result = parse(schema, input);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0] as z.core.$ZodIssue;
  throw toError(path, message);
}

/** Compiling a schema costs as much as many parses, and a process that asks once would never win that back. */
const USES_BEFORE_COMPILING = 100;
const usageOf = oncePer((schema: z.ZodMiniType<unknown>) => ({ uses: 0, fastest: schema }));

/** Input is parsed a second time, for the wording, only if it is wrong. */
function parse<Value>(schema: z.ZodMiniType<Value>, input: unknown): z.util.SafeParseResult<Value> {
  const usage = usageOf(schema);
  if (++usage.uses === USES_BEFORE_COMPILING) usage.fastest = z.compile(schema);
  const result = (usage.fastest as z.ZodMiniType<Value>).safeParse(input);
  return result.success ? result : schema.safeParse(input, EXPLAIN);
}

/** Wording that follows a field's name and never quotes a string, which could be state. */
const EXPLAIN: z.core.ParseContext<z.core.$ZodIssue> = {
  error: (issue) => {
    switch (issue.code) {
      case 'invalid_type':
        if (issue.input === undefined) return 'is missing';
        return `must be of type ${issue.expected}, not ${describe(issue.input)}`;
      case 'invalid_value':
        return `must be ${issue.values.map((value) => JSON.stringify(value)).join(' or ')}`;
      case 'too_small':
        if (issue.origin === 'string') return 'must not be empty';
        return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}, not ${describe(issue.input)}`;
      case 'too_big':
        return `must be at most ${issue.maximum}, not ${describe(issue.input)}`;
      default:
        return 'is not valid';
    }
  },
};

function describe(value: unknown): string {
  if (typeof value === 'number' || value === null) return String(value);
  if (typeof value !== 'object') return typeof value;
  return Object.prototype.toString.call(value).slice(8, -1).toLowerCase();
}
