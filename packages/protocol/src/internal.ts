// Shared with the other packages, which compile it in. It is not part of the published package.

export { ERROR_CODES } from './contract/error';
export type { LevelLabel, ProviderQuestions } from './contract/question';
export type { Fallback } from './contract/result';
export { onAbort, sleep, untilAborted, waitUnlessAborted } from './plumbing/abort';
export { actionsSchema, toActions, toMicro } from './plumbing/actions';
export { AttemptOptions, Cancellation } from './plumbing/cancellation';
export { counted } from './plumbing/counted';
export { type Deadline, DeadlinePassed, withDeadline } from './plumbing/deadline';
export { addContext } from './plumbing/error-context';
export { estimateTokens } from './plumbing/estimate-tokens';
export { FairQueue } from './plumbing/fair-queue';
export { type FieldPath, formatPath } from './plumbing/field-path';
export { groupBy, sum } from './plumbing/lists';
export { nameSchema } from './plumbing/name';
export { namedPart } from './plumbing/named-part';
export { oncePer } from './plumbing/once-per';
export { QueueClock } from './plumbing/queue-clock';
export { retryWhileBusy } from './plumbing/retry-while-busy';
export { runChecks } from './plumbing/run-checks';
export { startRunningTimer } from './plumbing/running-timer';
export {
  checkOptionNames,
  closedObject,
  functionSchema,
  invalidFieldOf,
  isRecord,
  keyed,
  parseInput,
} from './plumbing/schema-parts';
export { sha256 } from './plumbing/sha256';
export { SharedWork } from './plumbing/shared-work';
export { MAX_DEPTH, mapMembers, setOwn } from './plumbing/to-json';
export { withoutUndefined } from './plumbing/without-undefined';
export { type CheckedExample, checkExamples, type Example } from './validation/examples';
export { inputObstacle } from './validation/input-obstacle';
export { checkLabel, choicesOf, type Label, listNames } from './validation/labels';
export { addressRequest, copyInput, parseAsked, type RequestParts } from './validation/parse-request';
export { limitsSchema, providerSchema } from './validation/provider-schema';
export { stateSchema } from './validation/request-schema';
export { usageIn } from './validation/response-schema';
