import { DecisionError, type DecisionErrorCode, type DecisionErrorDetails } from '../contract/error';

/** What a later step knows about a failure. A field that is left out stays as it was. */
export interface ErrorContext extends DecisionErrorDetails {
  readonly code?: DecisionErrorCode | undefined;
  readonly message?: string | undefined;
}

/** A copy, since calls that share a request also share its error. It keeps the stack of the place that failed. */
export function addContext(error: DecisionError, context: ErrorContext): DecisionError {
  const { code = error.code, message = error.message } = context;
  const copy = new DecisionError(code, message, { ...error, ...context });
  const heading = `${error.name}: ${error.message}`;
  if (error.stack?.startsWith(heading)) copy.stack = `${copy.name}: ${message}${error.stack.slice(heading.length)}`;
  return copy;
}
