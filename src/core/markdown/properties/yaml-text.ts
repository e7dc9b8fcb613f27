import { readFullYaml } from './full-yaml';

export type PropertyScalar = string | number | boolean;
export type PropertyValue = PropertyScalar | readonly string[];

/** Characters that YAML forbids, or that some readers take for a line end. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/gu;

export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Writes a value as one line of YAML. It is quoted unless it would read back the same without quotes. */
export function scalarText(value: PropertyScalar, style: 'block' | 'inline'): string {
  if (typeof value !== 'string') return String(value);
  if (value.search(UNPRINTABLE) >= 0) return doubleQuoted(value);
  const { key } = readFullYaml(style === 'block' ? `key: ${value}` : `{key: ${value}}`).properties;
  return key === value ? value : doubleQuoted(value);
}

export function keyText(key: string): string {
  return /^\p{L}/u.test(key) ? scalarText(key, 'inline') : doubleQuoted(key);
}
