/** Crockford's base 32: no letter that could be misread as a digit. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Forty random bits. Web Crypto is a global in Node, Electron and phones alike. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => ALPHABET[byte % 32]).join('');
}

export function isRandomId(value: unknown): value is string {
  return typeof value === 'string' && /^[0-9a-z]{8}$/.test(value);
}
