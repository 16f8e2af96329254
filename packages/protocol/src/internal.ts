// Shared by this repository's own packages. It is not public API and may change in any version.

export { onAbort, untilAborted, withDeadline } from './deadline';
export { type FieldPath, formatPath } from './field-path';
export { addressRequest, copyInput } from './parse-request';
export { runChecks } from './run-checks';
export { checkOptionNames, closed, isRecord, keyed, parseInput } from './schema-parts';
export { setOwn } from './to-json';
