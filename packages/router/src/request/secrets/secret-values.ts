// Secrets that are known by what stands before them: a name, a flag or the start of a URL.
// A masked value is one word with nothing in it that a shell would run, so masking cannot hide a command.

import { looksRandom, placeholder } from './secret-shapes';

/** What a name says of its value. */
export interface Hint {
  readonly kind: string;
  /** What the value must look like. The vaguer the name, the more this asks. */
  readonly shape: RegExp;
}

const ANY = /./;
const NOT_A_WORD = /^(?=.*\d).{6}|^[^-_./]{16}|.[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/;
const LONG_TOKEN = /^(?=.*\d)(?=.*[A-Za-z]).*[A-Za-z\d+/]{16}/;
const PASSWORD: Hint = { kind: 'password', shape: ANY };

export function hintOf(name: string): Hint | undefined {
  const words = name
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[-. ]/g, '_')
    .replace(/^_+/, '');
  if (/(?:^|_)(?:no|ask|has|is|use|page|next|max|public|cache|idempotency)_[a-z]+$/.test(words)) return undefined;
  if (/pass(?:word|wd|phrase)\d?$|(?:_|ssh)pass$|(?:^|_)pwd$/.test(words)) return PASSWORD;
  if (/(?:^|_)(?:authorization|auth|credentials?|pass)$/.test(words)) return { kind: 'credential', shape: NOT_A_WORD };
  if (/^(?:token|secret)$/.test(words)) return { kind: words, shape: NOT_A_WORD };
  if (words.endsWith('token')) return { kind: 'token', shape: ANY };
  if (/api_?keys?$/.test(words)) return { kind: 'API key', shape: ANY };
  if (
    /secret$|(?:secret|access|private|account|signing|encryption|master|subscription|auth)_?key(?:_base)?$/.test(words)
  ) {
    return { kind: 'secret', shape: ANY };
  }
  if (
    /(?:^|_)(?:sig|signature|session|sessionid|secrets|tokens)$/.test(words) ||
    /^[A-Z\d_]+_(?:KEY|PAT)$/.test(name)
  ) {
    return { kind: 'secret', shape: LONG_TOKEN };
  }
  return undefined;
}

/** For a name that merely comes before the value, as in a list, where the value may be another name. */
export function weakened(hint: Hint | undefined): Hint | undefined {
  return hint?.shape === ANY ? { ...hint, shape: NOT_A_WORD } : hint;
}

// Where any value ends: at a placeholder, a PEM header, an expansion, or a command that needs no space.
const STOP = String.raw`\[masked |-----BEGIN |\x60|\$[({]|\$[A-Z_]{3,}\b|[;&|<>]{1,2}(?:[~.]{0,2}/|\{\w+,|(?:reboot|halt|poweroff|shutdown|(?:ba|z)?sh)\b)`;
const wordOf = (character: string): RegExp => new RegExp(`(?:(?!${STOP})(?:${character}))*`, 'y');
const BARE_WORD = wordOf(String.raw`(?!@[\w-]{1,63}\.[a-z])[^\s"'\\;&|<>(),[\]{}]|,(?!\w{1,40}[=:])(?=\w)`);
const QUOTED_WORD: Readonly<Record<string, RegExp>> = {
  '"': wordOf(String.raw`[^\s"\\]|\\{1,8}(?![\\"nr])`),
  "'": wordOf(String.raw`[^\s']`),
};
const WHOLE_WORD = wordOf(String.raw`\S`);
const SCHEME = /^(?:bearer|basic|token|bot|apikey|api-key|key|negotiate) +/i;
const REFERENCE = /^(?:\$[A-Za-z_]\w*(?:$|\/)|\$env:|\$\d$|%\w+%$|\{\{|\{\w+\}$|<[\w-]+>$|\*+$|[a-z][a-z\d+]*:\/\/)/;
const PATH = /^(?:@?(?:~|\.{0,2})\/|[A-Z]:\\)/;
const KEYWORD = /^(?:true|false|null|none|nil|undefined|yes|no|string|str|required|bearer|basic|-+)$/i;
const CODE =
  /^(?:process|os|env|self|this|config|settings|secrets|options|args|req|user|var)\.[A-Za-z_.]+$|^--?[a-z-]+(?:=|$)/;
const COMMAND = /^(?:reboot|halt|poweroff|shutdown)\b/;
// A value is judged by its start, so that one which is left alone costs little however long it is.
const HEAD_LENGTH = 64;

type Span = readonly [start: number, end: number];

function read(word: RegExp, text: string, start: number): string {
  word.lastIndex = start;
  return word.exec(text)?.[0] ?? '';
}

function isSecret(word: string, { shape }: Hint): boolean {
  const head = word.slice(0, HEAD_LENGTH);
  const isPath = PATH.test(head) && !(head.length >= 20 && looksRandom(head));
  return shape.test(head) && !isPath && !REFERENCE.test(head) && !KEYWORD.test(head) && !COMMAND.test(head);
}

/** Finds the secret in a value that starts at `from`: in quotes, bare, or (with `isWhole`) the whole text. */
function findValue(
  text: string,
  from: number,
  hint: Hint,
  how: { quote?: string; isWhole?: boolean; isLoose?: boolean },
): Span | undefined {
  const scheme = SCHEME.exec(text.slice(from, from + 16))?.[0] ?? '';
  const start = from + scheme.length;
  const wanted = scheme && hint.kind === 'credential' ? { ...hint, shape: ANY } : hint;
  const enclosed = how.isWhole ? WHOLE_WORD : QUOTED_WORD[how.quote ?? ''];
  if (enclosed) {
    const word = read(enclosed, text, start);
    const end = start + word.length;
    const goesOn = /^\s+\S|^\s{16}|^\[masked /.test(text.slice(end, end + 16));
    if (!goesOn) return isSecret(word, wanted) ? [start, end] : undefined;
  }
  const ahead = text.slice(start, start + HEAD_LENGTH);
  const head = read(BARE_WORD, ahead, 0);
  const after = ahead.slice(head.length);
  if (!isSecret(head, wanted) || CODE.test(head) || /^[([]/.test(after)) return undefined;
  // Of several enclosed words, the first may be a program's name.
  if (enclosed && !LONG_TOKEN.test(head) && !(NOT_A_WORD.test(head) && /^ ?[;&|]/.test(after))) return undefined;
  // After a space, a plain word that does not end its line is prose or code.
  const isPlain = /^[A-Za-z][a-z_]{0,14}[.!?:]?$|^[a-z]{1,10}[A-Z][a-z]{1,10}$/.test(head);
  if (how.isLoose && isPlain && !/^(?:$|[\r\n"']|\\+[nr"])/.test(after)) return undefined;
  return [start, start + read(BARE_WORD, text, start).length];
}

/** Masks a string that is, as a whole, the value of a name. */
export function maskWholeValue(text: string, hint: Hint): string {
  const span = findValue(text, text.length - text.trimStart().length, hint, { isWhole: true });
  return span ? text.slice(0, span[0]) + placeholder(hint.kind) + text.slice(span[1]) : text;
}

/** Masks the value after each match of `lead`, whose group `quote` is the quote that the value is in, if any. */
function maskAfter(text: string, lead: RegExp, hintFor: (match: RegExpExecArray) => Hint | undefined): string {
  let masked = '';
  let copied = 0;
  for (const match of text.matchAll(lead)) {
    const start = match.index + match[0].length;
    const hint = start > copied ? hintFor(match) : undefined;
    if (!hint) continue;
    const span = findValue(text, start, hint, {
      quote: match.groups?.quote,
      isLoose: /[:=] +$/.test(match[0].slice(-9)),
    });
    if (!span) continue;
    masked += text.slice(copied, span[0]) + placeholder(hint.kind);
    copied = span[1];
  }
  return masked + text.slice(copied);
}

// Quotes gain backslashes each time that JSON is nested in a string.
const QUOTE = String.raw`\\{0,8}["']`;
const OPENING = String.raw`(?:\\{0,8}(?<quote>["']))?`;
const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]+)`;
const lead = (source: string, flags = ''): RegExp => new RegExp(source, `g${flags}`);
const named = (match: RegExpExecArray): Hint | undefined => hintOf(match.groups?.name ?? '');
const weaklyNamed = (match: RegExpExecArray): Hint | undefined => weakened(named(match));

const LEADS: readonly (readonly [RegExp, (match: RegExpExecArray) => Hint | undefined])[] = [
  // NAME=value and name = value. In `NAME= command`, the value is empty.
  [lead(String.raw`${NAME}(?:${QUOTE}\]?)?(?: {1,40}(?:=>|:=|={1,3}) {0,4}|=>?)${OPENING}`), named],
  // name: value, but not a part of a path or an ARN.
  [lead(String.raw`(?<![/:])${NAME}(?:${QUOTE} ?)?:(?!=)[ \t]{0,40}(?:\[(?=${QUOTE}))?${OPENING}`), named],
  [
    lead(String.raw`(?<![\w-])(?<name>--?[\w-]+) {1,4}(?=\S)${OPENING}`),
    (match) => (/^-\w{0,3} /.test(match[0]) ? undefined : named(match)),
  ],
  [lead(String.raw`<(?<name>[\w.-]+)>`), named],
  // "name", "value" and "name", "value": "value", in a list, a call or an object.
  [
    lead(String.raw`(?<=["'])(?!passwd)${NAME}${QUOTE},\s{0,40}(?:${QUOTE}value${QUOTE}: ?)?(?=${QUOTE})${OPENING}`),
    weaklyNamed,
  ],
  [
    lead(String.raw`(?:_access_key|_authToken|\bpassword is|\blogin \S{1,64}\s{1,9}password) +${OPENING}`),
    () => ({ kind: 'secret', shape: NOT_A_WORD }),
  ],
  [lead(`(?:PASSWORD|IDENTIFIED BY|with password|identified by) (?<quote>')`), () => PASSWORD],
  [lead('bearer(?: +|%20)', 'i'), () => ({ kind: 'bearer token', shape: /^(?=.*\d).{6}|^[\w+/=.-]{20}/ })],
  [
    lead(String.raw`\b(?:Basic|Token) +(?![a-f\d]{7,39}\b)|[?&]key=|https://(?=\w{20,200}@)`),
    () => ({ kind: 'credential', shape: LONG_TOKEN }),
  ],
];

export function maskNamedValues(text: string): string {
  return LEADS.reduce((masked, [start, hintFor]) => maskAfter(masked, start, hintFor), text);
}

// A flag such as `-u` or `-p` takes a password only in some programs.
const PASSWORD_FLAGS: readonly (readonly [command: RegExp, flag: RegExp])[] = [
  [
    /\bcurl\b(?:\\\r?\n|(?!&&| \| |; (?!\w{1,20}=))[^\n])*/g,
    lead(String.raw`[\s"'](?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])(?:${QUOTE}, ?)?${OPENING}[\w.@$+-]{0,200}:`),
  ],
  [
    /(?<=^|[\s"';&|(]|bin\/)(?:mysql|mariadb)(?:dump|admin)? (?:(?!&&|[;|] ).)*/g,
    lead(String.raw` '?-p(?!\d+:\d|(?:ath|rint|rune|erm)\b)${OPENING}`),
  ],
  [/\bsshpass.*/g, lead(`sshpass -p ?${OPENING}`)],
  [/\b(?:docker|podman|az) login(?:(?!&&|[;|] ).)*/g, lead(` -p ?${OPENING}`)],
  [/\bredis-cli(?:(?!&&|[;|] ).)*/g, lead(` -a ${OPENING}`)],
];

export function maskPasswordFlags(text: string): string {
  return PASSWORD_FLAGS.reduce(
    (masked, [command, flag]) => masked.replace(command, (line) => maskAfter(line, flag, () => PASSWORD)),
    text,
  );
}

// A password may hold an unescaped `@`, `/` or `#`, but a port is no password, and a query or `/@scope` is no part of one.
const URL_USER_INFO = lead(
  String.raw`(:\\?/\\?/(?:\[masked [\w ]{1,30}\]|[^\s:/"'[#?]*):)(?!\d{1,5}[/?#,;&|"')])((?:(?!${STOP}|:\\?/\\?/|/@|\?\w{1,40}=|["'],|\\[nr])[^\s"])+)`,
);
const CLEAR_HOST = /@(?:(?:[\w-]+\.)+[\w-]+|localhost|[\w-]+:\d+)(?::\d+)?(?:$|[/?#,;&|')\\])/;

export function maskUrlPasswords(text: string): string {
  return text.replace(URL_USER_INFO, (url, start: string, rest: string) => {
    const end = CLEAR_HOST.exec(rest)?.index ?? rest.lastIndexOf('@');
    if (end <= 0 || REFERENCE.test(rest.slice(0, end))) return url;
    return start + placeholder('password') + rest.slice(end);
  });
}
