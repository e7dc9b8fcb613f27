import { tally } from '../tally';

/** Each kind of secret is recognised by its unique prefix or frame. Guessing by entropy would raise false alarms. */
export const PATTERNS = {
  'private-key':
    /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[\w\s+/=:,.>\\]|-(?!----)){40,16000}(?:-----END [A-Z0-9 ]{0,40}-----)?/,
  'anthropic-key': /sk-ant-[\w-]{24,400}/,
  'api-key': /sk-(?:(?:proj|svcacct|admin|or-v1|kimi)-[\w-]{24,400}|[A-Za-z0-9]{32,200})/,
  'github-token': /gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{40,255}/,
  'gitlab-token': /glpat-[\w-]{20,200}/,
  'aws-key':
    /A[KS]IA[A-Z0-9]{16}\b|(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY)["' ]{0,3}[=:]["' ]{0,3}[\w+/]{40}/,
  'google-key': /AIza[\w-]{35}|GOCSPX-[\w-]{24,64}/,
  'cloud-key': /LTAI[A-Za-z0-9]{16,24}\b|AKID[A-Za-z0-9]{32}\b/,
  'stripe-key': /[sr]k_live_[A-Za-z0-9]{20,200}/,
  'service-token':
    /(?:hf|npm|gsk|ntn)_[A-Za-z0-9]{34,80}|(?:xai|pplx)-[A-Za-z0-9]{40,120}|SG\.[\w-]{22}\.[\w-]{43}/,
  'slack-token':
    /xox[abeprs]-\d[\w-]{20,250}|xapp-\d-[\w-]{20,250}|hooks\.slack\.com\/services\/T\w{6,12}\/B\w{6,12}\/\w{20,40}|hooks\.slack\.com\/(?:workflows|triggers)\/[\w/]{20,50}\/\w{20,40}/,
  'telegram-token': /:AA[\w-]{32,34}/,
  'discord-token':
    /\.[\w-]{6}\.[\w-]{27,40}|discord(?:app)?\.com\/api\/(?:v\d{1,2}\/)?webhooks\/\d{17,20}\/[\w-]{60,80}/,
  webhook:
    /oapi\.dingtalk\.com\/robot\/send\?access_token=[0-9a-f]{64}|(?:qyapi\.weixin\.qq\.com\/cgi-bin\/webhook\/send\?key=|open\.(?:feishu\.cn|larksuite\.com)\/open-apis\/bot\/v2\/hook\/)[0-9a-f]{8}-[0-9a-f-]{27}/,
  jwt: /eyJ[\w-]{10,600}\.eyJ[\w-]{10,16000}\.[\w-]{16,4000}/,
  'url-password': /:\/\/[\w.~%+${}<>-]{0,200}:[\w!#$%&()*+,.:;<=>?[\]^{}~-]{1,200}@(?=[\w[])/,
} as const;

type SecretKind = keyof typeof PATTERNS;

export interface Secret {
  readonly kind: SecretKind;
  /** The line number, counted from 1. */
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

const KINDS = Object.keys(PATTERNS) as SecretKind[];
const ANY = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind].source})`).join('|'), 'g');

/**
 * These tokens begin with an id that looks like any number or word. It is much faster to search for their middle, and
 * then check for the id before it.
 */
const LEADS: Partial<Record<SecretKind, RegExp>> = {
  'telegram-token': /\d{8,12}$/,
  'discord-token': /[MNO][A-Za-z0-9]{23,27}$/,
};

const PLACEHOLDER = /example|your|placeholder|redacted|changeme|dummy|sample|xxxxx|\.\.\.|0{8}|(.)\1{9}/i;
/** GitHub signs the address of each picture and video on its pages, for a few minutes. A clipped page keeps those. */
const GITHUB_MEDIA = /https:\/\/private-user-images\.githubusercontent\.com\/[\w/.-]+\?jwt=$/;
/** What stands in a URL's password position but is none: a variable, a blank, the word "password", or a port number. */
const NO_PASSWORDS = [
  /^(?:[$<{[(*]|%(?:\w+%$|[s(])|[A-Z]+(?:_[A-Z]+)+$|\d{1,5}[?#,;)\]])/,
  /^(?:(?:my|the|db)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token|key|mat_?khau|mima)\d{0,3}|x+)$/i,
];

/**
 * Escapes that end in a letter or digit, and yet are no part of the next word: a terminal's codes (whose ESC is often
 * spelt out or lost), percent and quoted-printable escapes, and those of strings.
 */
const ESCAPE_AT_END =
  /(?:\[[\d;:?]*[A-HJKfhlm]|\(B|%(?:25)*[\dA-Fa-f]{2}|%u[\dA-Fa-f]{4}|=[\dA-F]{2}|\\(?:[abefnrtv]|[0-7]{1,3}|x[\dA-Fa-f]{2}|u[\dA-Fa-f]{4}|U[\dA-Fa-f]{8})|`[nrt])$/;
const ESC = '\u001b';
const COLOUR_CODE = new RegExp(`${ESC}\\[[\\d;:]{0,60}[mK]`, 'g');

export function findSecrets(text: string): Secret[] {
  if (!text.includes(ESC)) return secretsIn(text);
  // `grep --color` puts its codes in the middle of a token, so the search is in the text without them.
  const codes = [...text.matchAll(COLOUR_CODE)];
  let [passed, shift] = [0, 0];
  const inText = (offset: number) => {
    for (let code; (code = codes[passed]) && code.index <= offset + shift; passed++) shift += code[0].length;
    return offset + shift;
  };
  const joined = secretsIn(text.replace(COLOUR_CODE, '')).map((secret) => ({
    ...secret,
    start: inText(secret.start),
    end: inText(secret.end - 1) + 1,
  }));
  // A code may also be all that parts a token from the word before it.
  let reached = 0;
  return [...joined, ...secretsIn(text)]
    .sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => start >= reached && (reached = end));
}

function secretsIn(text: string): Secret[] {
  const secrets: Secret[] = [];
  let line = 1;
  let counted = 0;
  // `matchAll` would copy the expression, which for most notes costs more than the search.
  ANY.lastIndex = 0;
  for (let match; (match = ANY.exec(text));) {
    const kind = KINDS[match.findIndex((group, at) => at > 0 && group !== undefined) - 1];
    const span = kind && spanOf(kind, text, match.index, match[0]);
    if (!kind || !span) continue;
    for (; counted < span.start; counted++) if (text[counted] === '\n') line++;
    secrets.push({ kind, line, ...span });
  }
  return secrets;
}

/**
 * Gives the span of the secret within a match, or nothing if the match is a placeholder or the end of a longer word.
 */
function spanOf(kind: SecretKind, text: string, start: number, found: string) {
  const end = start + found.length;
  if (kind === 'url-password') {
    const colon = found.indexOf(':', 3);
    const [user, password] = [found.slice(3, colon), found.slice(colon + 1, -1)];
    const isReal =
      password !== user && ![PLACEHOLDER, ...NO_PASSWORDS].some((pattern) => pattern.test(password));
    return isReal ? { start: end - 1 - password.length, end: end - 1 } : undefined;
  }
  if (kind === 'private-key')
    return /[A-Za-z0-9+/]{40}/.test(found) && !/x{20}/i.test(found) ? { start, end } : undefined;
  // Encoded fonts and pictures are full of runs such as `AKIAAAEAAgAB`, with far fewer different letters than a key.
  if (PLACEHOLDER.test(found) || (kind === 'aws-key' && new Set(found).size <= 8)) return undefined;
  if (kind === 'jwt' && GITHUB_MEDIA.test(text.slice(Math.max(0, start - 200), start))) return undefined;

  const leadPattern = /^[:.]/.test(found) ? LEADS[kind] : undefined;
  if (!leadPattern) return startsWord(text, start) ? { start, end } : undefined;
  const lead = leadPattern.exec(textBefore(text, start))?.[0];
  if (!lead || !/\d/.test(lead + found)) return undefined;
  // A Telegram id may follow letters, as in `/bot123456789:AA`.
  return kind === 'telegram-token' || startsWord(text, start - lead.length)
    ? { start: start - lead.length, end }
    : undefined;
}

function startsWord(text: string, start: number): boolean {
  return !/[A-Za-z0-9]/.test(text[start - 1] ?? '') || ESCAPE_AT_END.test(textBefore(text, start));
}

function textBefore(text: string, start: number): string {
  return text.slice(Math.max(0, start - 60), start);
}

/** Finds the first secret that `after` holds more often than `before` did. */
export function findAddedSecret(before: string, after: string): Secret | undefined {
  const found = findSecrets(after);
  if (found.length === 0) return undefined;
  const known = tally(findSecrets(before).map(({ start, end }) => before.slice(start, end)));
  return found.find(({ start, end }) => {
    const secret = after.slice(start, end);
    return (known[secret] = (known[secret] ?? 0) - 1) < 0;
  });
}

/** Matches something that every secret has and prose seldom does. It is several times faster than the full patterns. */
const SIGN = /[-_.:/A][\w-]{16}|@|-----B|\.dingtalk/g;

/** The patterns, for testing one line at a time. A private key spans several lines, so its first line stands for it. */
const IN_A_LINE = new RegExp(
  Object.values({ ...PATTERNS, 'private-key': /-----BEGIN / })
    .map(({ source }) => source)
    .join('|'),
);

/** Tells whether undecoded UTF-8, given as one character for each byte, is worth decoding for `findSecrets`. */
export function mayHoldSecret(bytes: string): boolean {
  if (bytes.includes(ESC)) return true;
  SIGN.lastIndex = 0;
  while (SIGN.test(bytes)) {
    const start = bytes.lastIndexOf('\n', SIGN.lastIndex - 1) + 1;
    const feed = bytes.indexOf('\n', SIGN.lastIndex);
    SIGN.lastIndex = feed < 0 ? bytes.length : feed;
    if (IN_A_LINE.test(bytes.slice(start, SIGN.lastIndex))) return true;
  }
  return false;
}
