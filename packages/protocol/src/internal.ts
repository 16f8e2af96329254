// Shared with the other packages, which compile it in. It is not part of the published package.

export { onAbort, sleep, untilAborted, waitUnlessAborted } from './abort';
export { actionsSchema, toActions, toMicro } from './actions';
export { choiceConfidence, scoreConfidence } from './confidence';
export { type Deadline, DeadlinePassed, withDeadline } from './deadline';
export { addContext, ERROR_CODES } from './error';
export { type FieldPath, formatPath } from './field-path';
export { nameSchema } from './name';
export { oncePer } from './once-per';
export { addressRequest, copyInput, parseAsked } from './parse-request';
export { providerSchema } from './provider-schema';
export type { LevelLabel, ProviderQuestions } from './question';
export { QueueClock } from './queue-clock';
export type { Fallback } from './result';
export { runChecks } from './run-checks';
export { startRunningTimer } from './running-timer';
export {
  checkOptionNames,
  closedObject,
  functionSchema,
  invalidFieldOf,
  isRecord,
  keyed,
  parseInput,
} from './schema-parts';
export { sha256 } from './sha256';
export { SharedWork } from './shared-work';
export { mapMembers, setOwn } from './to-json';
export { withoutUndefined } from './without-undefined';
