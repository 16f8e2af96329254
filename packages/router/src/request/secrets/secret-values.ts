// Secrets that are known by what stands before them: a name, a flag or the start of a URL.
// A masked value is one word with nothing in it that a shell would run, so masking cannot hide a command.

import { ANY, COOKIE, type Hint, hintOf, inherited, LONG_TOKEN, NOT_A_WORD, PASSWORD, weakened } from './secret-names';
import { looksRandom, placeholder } from './secret-shapes';

// Passwords hold `$` too, so within a word only a name such as `$API_KEY` or `$IFS` is taken for a variable.
const VARIABLE = String.raw`\$(?:[A-Z\d]{1,30}(?:_[A-Z\d]{1,30}){1,9}|[A-Z]{0,20}(?:IFS|HOME|KEY|TOKEN|SECRET|PASS|PASSWORD))\b`;
// Where any value ends: at a placeholder, a PEM header, an expansion, or a command that needs no space.
const STOP = String.raw`\[masked |-----BEGIN |\x60|\$[({]|${VARIABLE}|[;&|<>]{1,2}(?:[~.]{0,2}/|\{\w+,|(?:reboot|halt|poweroff|shutdown|(?:ba|z)?sh)\b)`;
const wordOf = (character: string): RegExp => new RegExp(`(?:(?!${STOP})(?:${character}))*`, 'y');
const BARE_WORD = wordOf(String.raw`(?!@[\w-]{1,63}\.[a-z])[^\s"'\\;&|<>(),[\]{}]|,(?!\w{1,40}[=:])(?=\w)`);
const QUOTED_WORD: Readonly<Record<string, RegExp>> = {
  '"': wordOf(String.raw`[^\s"\\]|\\{1,8}(?![\\"nr])`),
  "'": wordOf(String.raw`[^\s']`),
};
const WHOLE_WORD = wordOf(String.raw`\S`);
const SCHEME = /^(?:bearer|basic|token|bot|apikey|api-key|key|negotiate) +/i;
const REFERENCE =
  /^(?:\$(?:[A-Z_]+|[A-Z\d]*_[A-Z\d_]+|[a-z]+_[a-z_]+|[a-z]*(?:pw|pass|password|token|secret|key))(?:$|\/)|\$env:|\$\d$|%\w+%$|\{\{|\{\w+\}$|<[\w-]+>$|\*+$|[a-z][a-z\d+]*:\/\/)/;
const PATH = /^(?:@?(?:~\/|\.{1,2}\/|\/(?:[a-z_.-]*\d?|[A-Z][a-z]+)(?:\/|$))|[A-Z]:\\)/;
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

interface Rule {
  /** The part of the text in which the rule holds. Default: all of it. */
  readonly within?: RegExp;
  /** What stands before the value. Its group `quote` is the quote that the value is in, if any. */
  readonly lead: RegExp;
  /** A function is given the lead's group `name`. */
  readonly hint: Hint | ((name: string) => Hint | undefined);
  /** The value runs to the end of `within`. */
  readonly isWhole?: boolean;
}

function applyRule(text: string, { within, ...rule }: Rule): string {
  if (within) return text.replace(within, (part) => applyRule(part, rule));
  let masked = '';
  let copied = 0;
  for (const { 0: before, index, groups } of text.matchAll(rule.lead)) {
    const start = index + before.length;
    const hint = typeof rule.hint === 'function' ? rule.hint(groups?.name ?? '') : rule.hint;
    if (!hint || start <= copied) continue;
    const isLoose = /[:=] +$/.test(before.slice(-9));
    const span = findValue(text, start, hint, { quote: groups?.quote, isWhole: rule.isWhole, isLoose });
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
const COOKIES = String.raw`(?:[\w.%-]{1,100}=(?:\\{0,8}"(?=\w))?(?:\[masked [\w ]{1,30}\]|[^\s;"'\\])*(?:(?:\\{0,8}")?; ?)?)+`;
const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `g${flags}`);
// name: value, but not a part of a path or an ARN.
const MEMBER = pattern(String.raw`(?<![/:])${NAME}(?:${QUOTE} ?)?:(?!=)[ \t]{0,40}(?:\[(?=${QUOTE}))?${OPENING}`);

const NAME_RULES: readonly Rule[] = [
  // NAME=value and name = value. In `NAME= command`, the value is empty.
  { lead: pattern(String.raw`${NAME}(?:${QUOTE}\]?)?(?: {1,40}(?:=>|:=|={1,3}) {0,4}|=>?)${OPENING}`), hint: hintOf },
  { lead: MEMBER, hint: hintOf },
  {
    within: pattern(String.raw`(?:password|secret|api_?key|credential|auth|cookie)s?(?:${QUOTE})?: ?\[?\{[^}]*`, 'i'),
    lead: MEMBER,
    hint: (name) => inherited({ kind: 'secret', shape: NOT_A_WORD }, name),
  },
  { lead: pattern(String.raw`(?<![\w-])(?!-\w{0,3} )(?<name>--?[\w-]+) {1,4}(?=\S)${OPENING}`), hint: hintOf },
  { lead: pattern(String.raw`<(?<name>[\w.-]+)>`), hint: hintOf },
  // "name", "value" and "name", "value": "value", in a list, a call or an object.
  {
    lead: pattern(
      String.raw`(?<=["'])(?!passwd|secrets)${NAME}${QUOTE},\s{0,40}(?:${QUOTE}value${QUOTE}: ?)?(?=${QUOTE})${OPENING}`,
    ),
    hint: (name) => weakened(hintOf(name)),
  },
  {
    lead: pattern(String.raw`(?:_access_key|_authToken|\bpassword is|\blogin \S{1,64}\s{1,9}password) +${OPENING}`),
    hint: { kind: 'secret', shape: NOT_A_WORD },
  },
  { lead: /(?:PASSWORD|IDENTIFIED BY|with password|identified by) (?<quote>')/g, hint: PASSWORD },
  { lead: /bearer(?: +|%20)/gi, hint: { kind: 'bearer token', shape: /^(?=.*\d).{6}|^[\w+/=.-]{20}/ } },
  {
    lead: /\b(?:Basic|Token) +(?![a-f\d]{7,39}\b)|[?&]key=|https:\/\/(?=\w{20,200}@)/g,
    hint: { kind: 'credential', shape: LONG_TOKEN },
  },
  // The connection string of Go's MySQL driver.
  { within: /(?<![^\s"'])[^\s"']+(?=@(?:tcp|unix)\()/g, lead: /^[^:]*:(?!\/\/)/g, hint: PASSWORD, isWhole: true },
];

// A flag such as `-u` or `-p` takes a secret only in some programs.
const FLAG_RULES: readonly Rule[] = [
  {
    within: /\bcurl\b(?:\\\r?\n|(?!&&| \| |; (?!\w{1,20}=))[^\n])*/g,
    lead: pattern(
      String.raw`[\s"'](?:-[a-zA-Z]{0,6}[uU] ?|--(?:proxy-)?user[ =])(?:${QUOTE}, ?)?${OPENING}[\w.@$+-]{0,200}:`,
    ),
    hint: PASSWORD,
  },
  {
    within: /(?<=^|[\s"';&|(]|bin\/)(?:mysql|mariadb)(?:dump|admin)? (?:(?!&&|[;|] ).)*/g,
    lead: pattern(String.raw` '?-p(?!\d+:\d|(?:ath|rint|rune|erm)\b)${OPENING}`),
    hint: PASSWORD,
  },
  { lead: pattern(String.raw`\bsshpass -p ?${OPENING}`), hint: PASSWORD },
  { within: /\b(?:docker|podman|az) login(?:(?!&&|[;|] ).)*/g, lead: pattern(` -p ?${OPENING}`), hint: PASSWORD },
  { within: /\bredis-cli(?:(?!&&|[;|] ).)*/g, lead: pattern(` -a ${OPENING}`), hint: PASSWORD },
  {
    within: pattern(
      String.raw`(?<=(?:cookies?|[\s"']-[a-z]{0,4}b)(?:${QUOTE})?(?:[:=,] ?| = | )(?:${QUOTE})?)${COOKIES}`,
      'i',
    ),
    lead: pattern(String.raw`(?:^|; ?)(?!(?:domain|path|expires|max-age)=)[\w.%-]+=${OPENING}`, 'i'),
    hint: { ...COOKIE, shape: NOT_A_WORD },
  },
];

export const maskNamedValues = (text: string): string => NAME_RULES.reduce(applyRule, text);
export const maskFlagValues = (text: string): string => FLAG_RULES.reduce(applyRule, text);

// Digits are a port before a separator, or before a path in the schemes whose paths may hold an `@`.
const PORT = String.raw`\d{1,5}[,;&|"')]|(?<=(?:https?|wss?|ftps?|ssh|git|docker|oci):[^:]*:)\d{1,5}[/?#]`;
// A password may hold an unescaped `@`, `/` or `#`, but a query or `/@scope` is no part of one.
const URL_USER_INFO = pattern(
  String.raw`(:\\?/\\?/(?:\[masked [\w ]{1,30}\]|[^\s:/"'[#?]*):)(?!${PORT})((?:(?!${STOP}|:\\?/\\?/|/@|\?\w{1,40}=|["'],|\\[nr])[^\s"])+)`,
);
const CLEAR_HOST = /@(?:(?:[\w-]+\.)+[\w-]+|localhost|[\w-]+:\d+)(?::\d+)?(?:$|[/?#,;&|')\\])/;

export function maskUrlPasswords(text: string): string {
  return text.replace(URL_USER_INFO, (url, start: string, rest: string) => {
    const end = CLEAR_HOST.exec(rest)?.index ?? rest.lastIndexOf('@');
    if (end <= 0 || REFERENCE.test(rest.slice(0, end))) return url;
    return start + placeholder('password') + rest.slice(end);
  });
}
