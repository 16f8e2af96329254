import { DecisionError } from '@decisions/protocol';
import { isRecord } from '@decisions/protocol/internal';

/** By lower-case name. One with no value is not sent. */
export type RequestHeaders = Readonly<Record<string, string | undefined>>;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** These frame the exchange, so another value would break it. */
const RESERVED = /^(accept-encoding|connection|content-(encoding|length)|expect|keep-alive|transfer-encoding|upgrade)$/;

/** Copies the `headers` option with its names in lower case, so that it replaces a header of ours in any spelling. */
export function headersOption(provider: string, headers: unknown = {}): RequestHeaders {
  if (!isRecord(headers) || Object.values(headers).some((value) => typeof (value ?? '') !== 'string')) {
    throw new DecisionError('decision_invalid', 'headers must be a plain object of strings.', { provider });
  }
  return Object.fromEntries(
    Object.entries(headers as RequestHeaders).map(([name, value]) => [name.toLowerCase(), value?.trim()]),
  );
}

/** Says what is wrong without quoting a value, or a name that could be a misplaced one. */
export function headersProblem(headers: RequestHeaders): string | undefined {
  for (const [name, value] of Object.entries(headers)) {
    if (!value) continue;
    if (!HEADER_NAME.test(name)) return 'one of its headers has a name that is not valid.';
    if (RESERVED.test(name)) return `its headers must not set ${name}.`;
    if (/[^\x20-\x7e]/.test(value)) {
      return `its ${name === 'authorization' ? 'key' : name} holds a line break or another character that a header cannot carry.`;
    }
  }
  return undefined;
}
