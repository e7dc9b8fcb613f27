import { splice } from '../notes/splice';
import { findSecrets } from './find-secrets';

const MARK = /\[redacted [a-z-]+\]/;

/** Each secret gives way to a mark that says what it was. */
export function redact(text: string): string {
  return splice(
    text,
    findSecrets(text).map(({ kind, start, end }) => ({ start, end, text: `[redacted ${kind}]` })),
  );
}

/** Every string of a JSON value, keys too. */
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
