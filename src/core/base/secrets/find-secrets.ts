import { tally } from '../tally';

/** Each is known by a prefix or a frame that nothing else has. Guessing by entropy would raise false alarms. */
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
  jwt: /\beyJ[\w-]{10,600}\.eyJ[\w-]{10,16000}\.[\w-]{16,4000}/,
  'url-password': /:\/\/[\w.~%+${}<>-]{0,200}:[\w!#$%&()*+,.:;<=>?[\]^{}~-]{1,200}@(?=[\w[])/,
} as const;

type SecretKind = keyof typeof PATTERNS;

export interface Secret {
  readonly kind: SecretKind;
  /** From 1. */
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

const KINDS = Object.keys(PATTERNS) as SecretKind[];
const ANY = new RegExp(KINDS.map((kind) => `(${PATTERNS[kind].source})`).join('|'), 'g');

/** Two tokens begin with an id that could be any number or word. Searching for their middle is much faster. */
const LEADS: Partial<Record<SecretKind, RegExp>> = {
  'telegram-token': /\d{8,12}$/,
  'discord-token': /\b[MNO][A-Za-z0-9]{23,27}$/,
};

const PLACEHOLDER = /example|your|placeholder|redacted|changeme|dummy|sample|xxxxx|\.\.\.|0{8}|(.)\1{9}/i;
/** A variable, a blank to fill in, the word for it, or a port with more text after it. */
const NO_PASSWORDS = [
  /^(?:[$<{[(*]|%(?:\w+%$|[s(])|[A-Z]+(?:_[A-Z]+)+$|\d{1,5}[?#,;)\]])/,
  /^(?:(?:my|the|db)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token|key|mat_?khau|mima)\d{0,3}|x+)$/i,
];

export function findSecrets(text: string): Secret[] {
  const secrets: Secret[] = [];
  let line = 1;
  let counted = 0;
  // Not `matchAll`, which copies the expression: for most notes that costs more than the search.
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

/** Where the secret itself stands, or nothing when the match is a placeholder or the tail of a word. */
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
  if (PLACEHOLDER.test(found)) return undefined;

  const before = text.slice(Math.max(0, start - 30), start);
  const leadPattern = /^[:.]/.test(found) ? LEADS[kind] : undefined;
  if (!leadPattern) return /[A-Za-z0-9]$/.test(before.replace(/\\[nrt]$/, '')) ? undefined : { start, end };
  const lead = leadPattern.exec(before)?.[0];
  return lead && /\d/.test(lead + found) ? { start: start - lead.length, end } : undefined;
}

/** The first secret in `after` that `before` did not hold as often. */
export function findAddedSecret(before: string, after: string): Secret | undefined {
  const found = findSecrets(after);
  if (found.length === 0) return undefined;
  const known = tally(findSecrets(before).map(({ start, end }) => before.slice(start, end)));
  return found.find(({ start, end }) => {
    const secret = after.slice(start, end);
    return (known[secret] = (known[secret] ?? 0) - 1) < 0;
  });
}

/** What every secret has and prose seldom does. It starts with rare characters, and so is found several times faster. */
const SIGN = /[-_.:/A][\w-]{16}|@|-----B|\.dingtalk/g;

/** Only a private key's pattern takes more than one line of ASCII, so in bytes its first line has to do. */
const IN_A_LINE = new RegExp(
  Object.values({ ...PATTERNS, 'private-key': /-----BEGIN / })
    .map(({ source }) => source)
    .join('|'),
);

/** Whether UTF-8, given as one character for each byte, is worth decoding for `findSecrets`. */
export function mayHoldSecret(bytes: string): boolean {
  SIGN.lastIndex = 0;
  while (SIGN.test(bytes)) {
    const start = bytes.lastIndexOf('\n', SIGN.lastIndex - 1) + 1;
    const feed = bytes.indexOf('\n', SIGN.lastIndex);
    SIGN.lastIndex = feed < 0 ? bytes.length : feed;
    if (IN_A_LINE.test(bytes.slice(start, SIGN.lastIndex))) return true;
  }
  return false;
}
