/** Crockford's base 32: no letter that could be misread as a digit. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Forty random bits. An id must be unique, not secret, and loading Web Crypto costs a hook a tenth of its time. */
export function randomId(): string {
  return Array.from({ length: 8 }, () => ALPHABET[Math.floor(Math.random() * 32)]).join('');
}

export function isRandomId(value: unknown): value is string {
  return typeof value === 'string' && /^[0-9a-z]{8}$/.test(value);
}
