// Secrets that are known by their own shape, wherever they stand.

export function placeholder(kind: string): string {
  return `[masked ${kind}]`;
}

/** Tells random base64 from paths and words, which have few capitals and digits. */
export function looksRandom(word: string): boolean {
  return /^[\w+/=-]+$/.test(word) && word.replace(/[^A-Z\d]/g, '').length >= word.length / 4;
}

// The rules of gitleaks are a good source of new prefixes. Lengths are open-ended, because vendors lengthen their tokens.
const TOKEN_SHAPES: Readonly<Record<string, RegExp>> = {
  'Anthropic API key': /sk-ant-[\w-]{16,}/,
  'OpenAI API key': /sk-(?:proj|svcacct|admin)-[\w-]{16,}/,
  'API key': /sk-(?=[\w-]{0,40}[A-Za-z\d]{16})[\w-]{16,}|(?:gsk_|xai-|pplx-|r8_|lin_api_)[A-Za-z\d]{30,}/,
  'AWS key id': /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\w*/,
  'Google credential': /AIza[\w-]{30,}|(?:ya29\.|GOCSPX-)[\w-]{20,}(?:\.[\w-]{20,})*/,
  'Stripe key': /(?:[sr]k_(?:live|test|prod)|whsec)_[A-Za-z\d]{10,}/,
  'Slack token': /(?:xox[abeoprs]|xapp)-\d[A-Za-z\d-]{9,}/,
  'GitHub token': /gh[oprsu]_[A-Za-z\d]{20,}|github_pat_\w{20,}/,
  'GitLab token': /gl(?:pat|ptt|rt|dt|cbt|oas)-[\w-]{20,}(?:(?:\.[a-z\d]{2})?\.[a-z\d]{9}\b)?/,
  'npm token': /npm_[A-Za-z\d]{30,}/,
  'PyPI token': /pypi-AgE[\w-]{40,}/,
  'Hugging Face token': /hf_[A-Za-z\d]{30,}/,
  'SendGrid key': /SG\.[\w-]{16,}\.[\w-]{16,}/,
  'Shopify token': /shp(?:at|ca|pa|ss)_[A-Za-z\d]{32,}/,
  'DigitalOcean token': /do[opr]_v1_[A-Za-z\d]{40,}/,
  'Docker token': /dckr_pat_[\w-]{20,}/,
  'Vault token': /hv[bs]\.[\w-]{24,}/,
  'Atlassian token': /ATATT3[\w=-]{40,}/,
  'Supabase key': /sb_secret_[\w-]{20,}|sbp_[a-f\d]{40,}/,
  'Databricks token': /dapi[a-f\d]{32,}(?:-\d)?/,
  'Telegram token': /(?<!%)\d{6,12}:AA[\w-]{30,}/,
  'private key': /AGE-SECRET-KEY-1[A-Z\d]{40,}/,
  JWT: /(?<![_-])eyJ[\w-]{8,}\.[\w-]*\.[\w-]+(?:\.[\w-]{16,})*/,
};
const TOKEN_KINDS = Object.keys(TOKEN_SHAPES);
const TOKEN_GROUPS = Object.values(TOKEN_SHAPES).map(({ source }) => `(${source})`);
// A token starts a word, or follows an escape such as `\n` or `%20`, or Telegram's `/bot`.
const TOKEN = new RegExp(String.raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2}|/bot)(?:${TOKEN_GROUPS.join('|')})`, 'g');
const WEBHOOK = /(hooks\.slack\.com\/services\/\w+\/\w+\/|discord\.com\/api\/webhooks\/\d+\/)[\w-]{20,}/g;
const AWS_SECRET_KEY = /(?<![\w+/\\-])[A-Za-z\d+/]{40}(?![\w+/=[-])/g;

export function maskTokens(text: string): string {
  const masked = text
    .replace(TOKEN, (_token, ...groups: unknown[]) => placeholder(TOKEN_KINDS[groups.findIndex(Boolean)] as string))
    .replace(WEBHOOK, `$1${placeholder('webhook token')}`);
  // An AWS secret key has no prefix, so only its id tells it from any other base64.
  if (!masked.includes(placeholder('AWS key id'))) return masked;
  return masked.replace(AWS_SECRET_KEY, (word) =>
    looksRandom(word) && !isHex(word) ? placeholder('AWS secret key') : word,
  );
}

const PRIVATE_KEY = /(-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----)(.*?)(?=-----END |$)/gs;
const ESCAPE_OR_BASE64 = /\\[nrt]|(?:[A-Za-z\d+/=]|\\\/)+/g;
const BLANK = /^(?:\s|\\[nrt]?)*$/;
const LINE_END = /^ ?(?:$|[\r\n"']|\\+[nr"])/;

/** Masks only the lines of base64 after a private key's header, so a command among them stays visible. */
export function maskPrivateKeys(text: string): string {
  return text.replace(PRIVATE_KEY, (_key, header: string, body: string) => {
    let masked = header;
    let copied = 0;
    let previousEnd = 0;
    for (const { 0: word, index } of body.matchAll(ESCAPE_OR_BASE64)) {
      if (/^\\[nrt]/.test(word)) continue;
      const end = index + word.length;
      const follows = previousEnd === copied && BLANK.test(body.slice(copied, index));
      const endsLine = LINE_END.test(body.slice(end, end + 6));
      const line = word.replaceAll('\\', '');
      previousEnd = end;
      if (/[$_.-]/.test(body.charAt(index - 1))) continue;
      const isFull = line.length >= 16 && !isHex(line) && (looksRandom(line) || !line.includes('/'));
      const isLast = follows && (endsLine || line.endsWith('==')) && /[A-Z\d+=]/.test(line) && !isHex(line);
      if (!isLast && !(isFull && (follows || endsLine))) continue;
      if (!follows || copied === 0) masked += body.slice(copied, index) + placeholder('private key');
      copied = end;
    }
    return masked + body.slice(copied);
  });
}

function isHex(word: string): boolean {
  return /^[a-f\d]{7,}$/.test(word);
}
