import { DecisionError, type ScoreQuestion } from '@decisions/protocol';
import { formatPath, isRecord, setOwn } from '@decisions/protocol/internal';
import { malformed } from './failure';

const MIN_LEVELS = 2;
const MAX_LEVELS = 10;

/** The error for a request that the provider is known to refuse, raised before anything is sent. */
export function unsupported(provider: string, problem: string, questionId?: string): DecisionError {
  const field = questionId === undefined ? '' : `${formatPath(['questions', questionId])} `;
  return new DecisionError('decision_rejected', `${provider} cannot take this request: ${field}${problem}.`, {
    provider,
  });
}

/** Both services share this range. Jev does accept a single level, but then always gives 0 at full confidence. */
export function checkLevelCount(provider: string, questionId: string, { levels }: ScoreQuestion): void {
  if (levels.length >= MIN_LEVELS && levels.length <= MAX_LEVELS) return;
  throw unsupported(provider, `needs ${MIN_LEVELS} to ${MAX_LEVELS} levels, not ${levels.length}`, questionId);
}

export function expectRecord(value: unknown, what: string): Record<string, unknown> {
  if (!isRecord(value)) throw malformed(`${what} is not an object`);
  return value;
}

/** Collects a reply's answers or options under the names that the request declared. */
export function collectDeclared<Declared, Member>(
  members: Iterable<readonly [name: unknown, member: Member]>,
  declared: Readonly<Record<string, Declared>>,
  decode: (member: Member, declaration: Declared) => unknown = (member) => member,
): Record<string, unknown> {
  const result: Record<string, unknown> = {};
  for (const [name, member] of members) {
    const key = declaredName(name, declared);
    if (key === undefined) throw malformed('it names a question or an option that was not in the request');
    if (Object.hasOwn(result, key)) throw malformed('it repeats an answer or an option');
    setOwn(result, key, decode(member, declared[key] as Declared));
  }
  return result;
}

/** Names go out well-formed, so one that held a lone surrogate comes back changed. */
export function declaredName(name: unknown, declared: object): string | undefined {
  if (typeof name === 'string' && Object.hasOwn(declared, name)) return name;
  return Object.keys(declared).find((candidate) => candidate.toWellFormed() === name);
}
