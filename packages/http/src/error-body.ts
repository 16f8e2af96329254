import { formatPath, isRecord } from '@decisions/protocol/internal';

/** What an error reply says. `message` is the server's own text and can echo a key or the state. */
export interface ErrorBody {
  readonly message: string;
  /** Every machine-readable type or code in it. */
  readonly kinds: readonly unknown[];
}

const MAX_NESTING = 4;

/** Reads the error shapes of Jev, OpenAI and the gateways in front of them. */
export function readErrorBody(text: string, depth = 0): ErrorBody {
  try {
    return read(JSON.parse(text), depth);
  } catch {
    // A JSON body that does not parse, or a page of markup, says nothing that a person could use.
    return { message: /^\s*[<{[]/.test(text) ? '' : text, kinds: [] };
  }
}

function read(body: unknown, depth: number): ErrorBody {
  if (depth > MAX_NESTING) return { message: '', kinds: [] };
  // Gateways pass on the provider's JSON as a string inside their own.
  if (typeof body === 'string') return readErrorBody(body, depth + 1);
  if (Array.isArray(body)) return { message: body.slice(0, 3).filter(isRecord).map(violation).join('; '), kinds: [] };
  if (!isRecord(body)) return { message: '', kinds: [] };

  const inner = [body.error, body.message, body.detail].map((member) => read(member, depth + 1));
  const kinds = [body.error_type, body.type, body.code, ...inner.flatMap((member) => member.kinds)];
  const message = inner.find((member) => member.message)?.message ?? '';
  const field = body.param ?? body.field;
  return { message: typeof field === 'string' && !message.includes(field) ? `${message} (${field})` : message, kinds };
}

/** A schema violation. Its `input` member echoes the request and is never read. */
function violation({ loc, msg }: Record<string, unknown>): string {
  const path: unknown[] = Array.isArray(loc) ? loc : [];
  const outsideState = path.slice(0, path.indexOf('state') + 1 || undefined);
  const field = formatPath(outsideState.filter((step) => typeof step === 'string' || typeof step === 'number'));
  return [field, msg].filter((part) => typeof part === 'string' && part).join(': ');
}
