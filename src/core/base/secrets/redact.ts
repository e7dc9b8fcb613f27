import { splice } from '../text/splice';
import { findSecrets } from './find-secrets';

const MARK = /\[redacted [a-z-]+\]/;

/** Replaces each secret with a mark that names its kind, such as `[redacted jwt]`. */
export function redact(text: string): string {
  return splice(
    text,
    findSecrets(text).map(({ kind, start, end }) => ({ start, end, text: `[redacted ${kind}]` })),
  );
}

/** Redacts every string in a JSON value, keys included. */
export function redactJson<Value>(value: Value): Value {
  if (typeof value === 'string') return redact(value) as Value;
  if (Array.isArray(value)) return value.map(redactJson) as Value;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [redact(key), redactJson(member)]),
  ) as Value;
}

export function wasRedacted(value: unknown): boolean {
  return MARK.test(JSON.stringify(value));
}

const NAMES =
  'password|passwd|pwd|secret|token|api[ -]?key|_key|app_?id|密码|密碼|口令|密钥|秘钥|令牌|mật khẩu';
const IN_QUERY =
  /([?&][\w-]{0,30}(?:key|token|secret|password|pwd|app_?id|sign|signature|sig)=)([\w%+/=.~-]{8,})/gi;
/**
 * Matches a label and its value, which is ASCII without quotes. A variable, a blank to fill in or a path is no value.
 */
const AFTER_NAME = new RegExp(
  `((?:(?:${NAMES})[ "'\`*\\\\]{0,4}(?:[:=：是为]|is |là )[ :："'\`*\\\\]{0,4}|bearer ))(?![$<{[~/*:\\\\])([!#-&(-[\\]-_a-~]{6,})`,
  'gi',
);
/** Tells a secret from an ordinary word after a label, as in "token: expired". */
const NO_WORD = /\d|[a-z][A-Z]|[!#%&@^+]./;

/**
 * Redacts values that only a label such as `password:` marks as secret. It often guesses wrong, so use it only on text
 * where that costs little.
 */
export function redactLabelled(text: string): string {
  const hide = (found: string, label: string, value: string) =>
    NO_WORD.test(value) ? `${label}[redacted secret]` : found;
  return text.replace(IN_QUERY, hide).replace(AFTER_NAME, hide);
}
