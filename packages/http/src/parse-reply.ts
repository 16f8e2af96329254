import { isRecord } from '@decisions/protocol/internal';
import { malformed } from './failure';
import type { HttpReply } from './transport';

const QUOTE = 0x22;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

/** The JSON object in a 2xx reply. */
export function parseReply({ text, headers }: HttpReply): Record<string, unknown> {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch {
    // The parser's own message quotes the text.
    throw malformed(describeNonJson(text, headers));
  }
  if (!isRecord(body)) throw malformed('it is not a JSON object');
  // JSON.parse keeps the last of two members with one name, which would quietly pick between two answers.
  if (membersParsed(body) !== membersWritten(text)) throw malformed('it repeats a member');
  return body;
}

function describeNonJson(text: string, headers: HttpReply['headers']): string {
  if (text.trim() === '') return 'it is empty';
  if (text.trimStart().startsWith('<')) return 'it is a web page, not JSON. Check the base URL';
  return headers['content-encoding'] ? 'it is compressed, which was not asked for' : 'it is not complete JSON';
}

function membersParsed(body: object): number {
  let count = 0;
  const pending: object[] = [body];
  for (let container = pending.pop(); container; container = pending.pop()) {
    const keys = Object.keys(container);
    if (!Array.isArray(container)) count += keys.length;
    for (const key of keys) {
      const value: unknown = container[key as never];
      if (typeof value === 'object' && value !== null) pending.push(value);
    }
  }
  return count;
}

/** In valid JSON, each member has the one colon that stands outside a string. */
function membersWritten(json: string): number {
  let count = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const code = json.charCodeAt(index);
    if (code === BACKSLASH) index++;
    else if (code === QUOTE) inString = !inString;
    else if (code === COLON && !inString) count++;
  }
  return count;
}
