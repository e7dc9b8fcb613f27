/** Crockford's base 32 has no letter that could be misread as a digit. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Gives eight characters, which hold forty random bits. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => ALPHABET[byte % 32]).join('');
}

export function isRandomId(value: unknown): value is string {
  return typeof value === 'string' && /^[0-9a-z]{8}$/.test(value);
}
