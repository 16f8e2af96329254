// What a name, such as that of a field, a variable or a flag, says of its value.

export interface Hint {
  readonly kind: string;
  /** What the value must look like. The vaguer the name, the more this asks. */
  readonly shape: RegExp;
}

export const ANY = /./;
export const NOT_A_WORD = /^(?=.*\d).{6}|^[^-_./]{16}|.[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/;
export const LONG_TOKEN = /^(?=.*\d)(?=.*[A-Za-z]).*[A-Za-z\d+/]{16}/;
export const PASSWORD: Hint = { kind: 'password', shape: ANY };
/** One cookie's value, and not a whole `name=value`. */
export const COOKIE: Hint = { kind: 'cookie', shape: new RegExp(`^(?![^=]*=[^=])(?=.*?(?:${NOT_A_WORD.source}))`) };

/** The first that matches the name, in snake case, holds. */
const HINTS: readonly (readonly [RegExp, Hint | undefined])[] = [
  [/(?:^|_)(?:no|ask|has|is|use|page|next|max|public|cache|idempotency)_[a-z]+$/, undefined],
  [/pass(?:word|wd|phrase)[\ds]?$|(?:_|ssh)pass$|(?:^|_)pwd$/, PASSWORD],
  [/(?:^|_)(?:authorization|auth|credentials?|creds|pass)$/, { kind: 'credential', shape: NOT_A_WORD }],
  [/(?:^|_)cookies?$/, COOKIE],
  [/^token$/, { kind: 'token', shape: NOT_A_WORD }],
  [/^secret$|secrets$/, { kind: 'secret', shape: NOT_A_WORD }],
  [/token$/, { kind: 'token', shape: ANY }],
  [/api_?keys?$/, { kind: 'API key', shape: ANY }],
  [
    /secret$|(?:secret|access|private|account|signing|encryption|master|subscription|auth)_?key(?:s|_base)?$/,
    { kind: 'secret', shape: ANY },
  ],
  [/(?:^|_)(?:sig|signature|session|sessionid|tokens)$/, { kind: 'secret', shape: LONG_TOKEN }],
];
const DESCRIPTIVE =
  /(?:^|_)(?:user|login|email|(?:user|host)?name|id|host|server|domain|url|path|file|region|database|namespace|type|action|command|cmd|expires|at)s?$/;

function snakeCase(name: string): string {
  return name
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/[-. ]/g, '_')
    .replace(/^_+/, '');
}

export function hintOf(name: string): Hint | undefined {
  const words = snakeCase(name);
  const found = HINTS.find(([pattern]) => pattern.test(words));
  if (found) return found[1];
  return /^[A-Z\d_]+_(?:KEY|PAT)$/.test(name) ? { kind: 'secret', shape: LONG_TOKEN } : undefined;
}

/** For a name that merely comes before the value, as in a list, where the value may be another name. */
export function weakened(hint: Hint | undefined): Hint | undefined {
  return hint?.shape === ANY ? { ...hint, shape: NOT_A_WORD } : hint;
}

/** For a member of an object under a secret name. One that says whose or where must look like a token to be masked. */
export function inherited(outer: Hint | undefined, member: string): Hint | undefined {
  if (!outer || /^value$/i.test(member)) return outer;
  return DESCRIPTIVE.test(snakeCase(member)) ? { ...outer, shape: LONG_TOKEN } : weakened(outer);
}
