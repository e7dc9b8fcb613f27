/** Adds a number to a hash of 30 bits, which tells most values apart and proves nothing. */
export function mixed(hash: number, value: number): number {
  return Math.imul(hash ^ value, 16_777_619) & 0x3fffffff;
}

/** Hashes every `step`-th character of a text, and its length. */
export function quickHash(text: string, step = 1): number {
  let hash = mixed(0, text.length);
  for (let at = 0; at < text.length; at += step) hash = mixed(hash, text.charCodeAt(at));
  return hash;
}
